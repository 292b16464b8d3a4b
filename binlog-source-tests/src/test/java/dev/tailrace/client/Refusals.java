package dev.tailrace.client;

/** Lets a fake server refuse a command as the real client would report it. */
public final class Refusals {
    private Refusals() {}

    public static ServerErrorException of(int code, String text) {
        return new ServerErrorException("The server answered with error " + code + ": " + text + ".", code, text);
    }
}
