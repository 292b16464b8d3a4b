package dev.tailrace.domain.sink;

import dev.tailrace.domain.source.GtidListener;

/** A destination for the GTIDs whose rows can be read on one server. It gets no rows and has no checkpoint. */
public non-sealed interface GtidSink extends Sink, GtidListener {}
