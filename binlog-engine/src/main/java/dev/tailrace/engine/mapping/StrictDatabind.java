package dev.tailrace.engine.mapping;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.tailrace.domain.row.Geometry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;

/** Databind without the conversions that guess or round, and with {@code java.time} from ISO 8601 text. */
public final class StrictDatabind {
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .addModule(new SimpleModule()
                    .addDeserializer(LocalDate.class, new Scalar<>(in -> LocalDate.parse(in.getText())))
                    .addDeserializer(LocalTime.class, new Scalar<>(in -> LocalTime.parse(in.getText())))
                    .addDeserializer(LocalDateTime.class, new Scalar<>(in -> LocalDateTime.parse(in.getText())))
                    .addDeserializer(OffsetDateTime.class, new Scalar<>(in -> OffsetDateTime.parse(in.getText())))
                    .addDeserializer(Instant.class, new Scalar<>(in -> Instant.parse(in.getText())))
                    .addDeserializer(Duration.class, new Scalar<>(in -> Duration.parse(in.getText())))
                    .addDeserializer(Geometry.class, new Scalar<>(StrictDatabind::geometry)))
            .build();

    private StrictDatabind() {}

    public static ObjectReader readerFor(Class<?> record) {
        return MAPPER.readerFor(record);
    }

    /** The components' types, by the names that their annotations give them. Those to be ignored are left out. */
    public static Map<String, JavaType> componentsOf(Class<? extends Record> record) {
        Map<String, JavaType> components = new LinkedHashMap<>();
        var description = MAPPER.getDeserializationConfig().introspect(MAPPER.constructType(record));
        for (BeanPropertyDefinition property : description.findProperties()) {
            if (property.hasConstructorParameter()
                    && !description.getIgnoredPropertyNames().contains(property.getName())) {
                components.put(property.getName(), property.getPrimaryType());
            }
        }
        return components;
    }

    static JsonParser parse(String document) throws IOException {
        return MAPPER.createParser(document);
    }

    private static Geometry geometry(JsonParser in) throws IOException {
        if (in.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT) && in.getEmbeddedObject() instanceof Geometry geometry) {
            return geometry;
        }
        throw new IllegalArgumentException("Only a spatial column gives a Geometry.");
    }

    private interface Reading<T> {
        T from(JsonParser in) throws IOException;
    }

    private static final class Scalar<T> extends JsonDeserializer<T> {
        private final Reading<T> reading;

        Scalar(Reading<T> reading) {
            this.reading = reading;
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return reading.from(in);
        }
    }
}
