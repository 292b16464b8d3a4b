package dev.tailrace.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.domain.source.GtidStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class GtidPipelineTest {
    private final List<String> calls = new ArrayList<>();
    private final Deque<Consumer<GtidListener>> connections = new ArrayDeque<>();
    private final GtidPipeline pipeline = new GtidPipeline(
            "feed", "db1:3306", new Connections(), new Recorder(), new RetryPolicy(1, Duration.ofMillis(1)));

    @Test
    void aLostLinkIsFollowedAgainUntilAStop() {
        connections.add(listener -> {
            listener.onAvailable(GtidPosition.parse("0-1-1"));
            listener.onReadable(List.of(Gtid.parse("0-1-2")));
            listener.onUnavailable();
            throw new TransientException("lost");
        });
        connections.add(listener -> {
            listener.onAvailable(GtidPosition.parse("0-1-3"));
            pipeline.stop();
        });

        pipeline.run();

        assertThat(calls).containsExactly("open", "0-1-1", "[0-1-2]", "unavailable", "0-1-3", "close");
    }

    @Test
    void aServerThatIsDownAtTheStartIsWaitedForButOneThatRefusesTheLoginIsNot() {
        connections.add(listener -> {
            throw new TransientException("down");
        });
        connections.add(listener -> {
            throw new TailraceException("denied");
        });

        assertThatThrownBy(pipeline::run).hasMessage("denied");
        assertThat(calls).containsExactly("open", "close");
    }

    private final class Connections implements GtidStream {
        @Override
        public void follow(GtidListener listener) {
            connections.remove().accept(listener);
        }

        @Override
        public void close() {}
    }

    private final class Recorder implements GtidSink {
        @Override
        public void open() {
            calls.add("open");
        }

        @Override
        public void onAvailable(GtidPosition readable) {
            calls.add(readable.toString());
        }

        @Override
        public void onReadable(List<Gtid> gtids) {
            calls.add(gtids.toString());
        }

        @Override
        public void onUnavailable() {
            calls.add("unavailable");
        }

        @Override
        public void close() {
            calls.add("close");
        }
    }
}
