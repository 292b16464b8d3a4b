package dev.tailrace.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import org.apache.kafka.common.security.oauthbearer.DefaultJwtValidator;
import org.apache.kafka.common.security.oauthbearer.JwtValidator;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.junit.jupiter.api.Test;

/** Kafka's OAuth login loads libraries that its pom does not name, so ours must. */
class OAuthLibrariesTest {
    @Test
    void kafkaCanReadAToken() throws Exception {
        var login = new AppConfigurationEntry(
                OAuthBearerLoginModule.class.getName(), LoginModuleControlFlag.REQUIRED, Map.of());
        String token =
                part("{\"alg\":\"none\"}") + "." + part("{\"sub\":\"cdc\",\"exp\":4000000000}") + "." + part("x");

        try (JwtValidator validator = new DefaultJwtValidator()) {
            validator.configure(
                    Map.of("sasl.oauthbearer.scope.claim.name", "scope", "sasl.oauthbearer.sub.claim.name", "sub"),
                    OAuthBearerLoginModule.OAUTHBEARER_MECHANISM,
                    List.of(login));

            assertThat(validator.validate(token).principalName()).isEqualTo("cdc");
        }
    }

    private static String part(String json) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
    }
}
