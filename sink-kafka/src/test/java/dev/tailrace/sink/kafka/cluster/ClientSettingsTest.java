package dev.tailrace.sink.kafka.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.settings.Settings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSettingsTest {
    /** Only settings are made here, and no client. */
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:9092, , lz4",
        "shop.Servicebus.windows.net:9093, , none",
        "shop.servicebus.windows.net:9093, gzip, gzip"
    })
    void eventHubsGetsNoCompressionUnlessItIsAskedFor(String servers, String asked, String used) {
        Map<String, String> producer = asked == null ? Map.of() : Map.of("compression.type", asked);
        Settings settings = new MapSettings(Map.of("bootstrap-servers", servers, "producer", producer));

        assertThat(ClientSettings.from("out", settings).producer(1)).containsEntry("compression.type", used);
    }
}
