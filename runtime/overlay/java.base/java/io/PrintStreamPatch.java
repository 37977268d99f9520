package java.io;

import nanocoat.internal.*;

/** The standard streams encode their text directly. A program that has no other PrintStream needs no Writers. */
@Patch(PrintStream.class)
public final class PrintStreamPatch extends FilterOutputStream {
    private boolean autoFlush;
    private boolean trouble;
    private boolean closing;
    /** Null in a standard stream. */
    private OutputStreamWriter charOut;
    /** The first half of a surrogate pair whose second half is yet to be printed. */
    @Add private String heldBack;

    @Add
    private PrintStreamPatch(FileDescriptor descriptor) {
        super(new BufferedOutputStream(new FileOutputStream(descriptor), 128));
        autoFlush = true;
    }

    @Add
    public static PrintStream forConsole(FileDescriptor descriptor) {
        return (PrintStream) (Object) new PrintStreamPatch(descriptor);
    }

    @Add
    private synchronized void writeDirectly(String text) {
        String all = heldBack == null ? text : heldBack.concat(text);
        heldBack = LeanStringPatch.openSurrogate(all);
        if (heldBack != null && Text.hasOwnEncoding()) all = all.substring(0, all.length() - 1);
        byte[] bytes = Text.encodeForConsole(all);
        // In UTF-8, the half has become one question mark.
        write(bytes, 0, heldBack == null || Text.hasOwnEncoding() ? bytes.length : bytes.length - 1);
    }

    @Add
    public static boolean isStandard(PrintStream stream) {
        return ((PrintStreamPatch) (Object) stream).charOut == null;
    }

    @Override
    public native void write(byte[] bytes, int offset, int length);

    @Original("write") private native void writeThroughWriter(String text);
    @Original("write") private native void writeThroughWriter(char[] text);
    @Original("writeln") private native void writeLineThroughWriter(String text);
    @Original("writeln") private native void writeLineThroughWriter(char[] text);
    @Original("newLine") private native void newLineThroughWriter();
    @Original("close") private native void closeWithWriter();

    @Replace
    private void write(String text) {
        if (charOut == null) writeDirectly(text);
        else writeThroughWriter(text);
    }

    @Replace
    private void write(char[] text) {
        if (charOut == null) writeDirectly(new String(text));
        else writeThroughWriter(text);
    }

    @Replace
    private void writeln(String text) {
        if (charOut == null) writeDirectly(text.concat(System.lineSeparator()));
        else writeLineThroughWriter(text);
    }

    @Replace
    private void writeln(char[] text) {
        if (charOut == null) writeln(new String(text));
        else writeLineThroughWriter(text);
    }

    @Replace
    private void newLine() {
        if (charOut == null) writeDirectly(System.lineSeparator());
        else newLineThroughWriter();
    }

    @Replace
    @Override
    public synchronized void close() {
        if (charOut != null) {
            closeWithWriter();
        } else if (!closing) {
            closing = true;
            try {
                out.close();
            } catch (IOException e) {
                trouble = true;
            }
            out = null;
        }
    }
}
