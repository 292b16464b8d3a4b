package dev.tailrace.launcher.read;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.LaterTables;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binlog files, read in order.
 *
 * @param decoder is closed with the stream
 * @param follow whether to wait for more at the end of the last file, and go on to those that the server begins
 */
public record BinlogFiles(List<BinlogInput> inputs, BinlogDecoder decoder, boolean follow, ProgressBar progress)
        implements ChangeInput {
    /** With later tables, it reads the files through and may connect. */
    public static BinlogFiles of(
            List<BinlogInput> inputs,
            Selection selection,
            @Nullable LaterTables later,
            boolean follow,
            ProgressBar progress) {
        for (BinlogInput input : inputs) {
            input.checkReadable();
        }
        for (int i = 1; i < inputs.size(); i++) {
            inputs.get(i - 1).checkFollowedBy(inputs.get(i));
        }
        if (later == null) {
            return new BinlogFiles(inputs, Sources.load().decoder(selection), follow, progress);
        }
        inputs.forEach(BinlogInput::checkReadableTwice);
        return new BinlogFiles(inputs, Sources.load().decoder(selection, inputs, later), follow, progress);
    }

    @Override
    public ChangeStream open(@Nullable Position resumeAt, Checkpoint checkpoint, SinkRules rules) {
        return new FilesReader(this);
    }

    @Override
    public boolean ends() {
        return !follow;
    }
}
