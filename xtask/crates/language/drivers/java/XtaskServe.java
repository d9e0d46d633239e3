import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers one case after another in one virtual machine. A whole program's classes are loaded anew
 * for each case, so it has fresh static fields. A function's are kept, as LeetCode keeps them.
 *
 * <p>runtime/serve.rs defines the bytes. Any fault ends the server, and xtask then tries the case
 * in a process of its own.
 */
public final class XtaskServe extends ClassLoader {
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static final ThreadGroup THREADS = new ThreadGroup("cases");

    private XtaskServe() {
        super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = CLASS_FILES.get(name);
        if (bytes == null) {
            try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) throw new ClassNotFoundException(name);
                bytes = file.readAllBytes();
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
            CLASS_FILES.put(name, bytes);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** The arguments are a main class, or a signature as {@link XtaskCall} takes it. */
    public static void main(String[] target) throws Throwable {
        String mode = System.getenv("XTASK_SERVE");
        DataInputStream requests = new DataInputStream(System.in);
        System.setIn(InputStream.nullInputStream());
        XtaskMain.endOnAnyException();
        try (OutputStream socket = new FileOutputStream(FileDescriptor.in)) {
            while (true) {
                DataInputStream batch =
                        new DataInputStream(new ByteArrayInputStream(frame(requests)));
                ByteArrayOutputStream replies = new ByteArrayOutputStream();
                while (batch.available() > 0) {
                    replies.write(framed(answer(mode, target, frame(batch))));
                }
                socket.write(framed(replies.toByteArray()));
            }
        }
    }

    private static byte[] answer(String mode, String[] target, byte[] request) throws Throwable {
        if (mode.equals("function")) {
            return XtaskCall.answer(Class.forName(target[0]), target, request, false);
        }
        boolean isSeeded = mode.equals("seed");
        String[] arguments = isSeeded ? new String[] {new String(request, UTF_8)} : new String[0];
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(isSeeded ? new byte[0] : request));
        System.setOut(new PrintStream(printed, true, UTF_8));
        Runnable run = () -> {
            try {
                XtaskMain.callMain(new XtaskServe().loadClass(target[0]), arguments);
            } catch (Throwable error) {
                Runtime.getRuntime().halt(1);
            }
        };
        long started = System.nanoTime();
        new Thread(THREADS, run).start();
        // A program ends when the last of its threads does.
        for (Thread[] left = new Thread[1]; THREADS.enumerate(left) > 0;) left[0].join();
        return XtaskCall.reply(printed.toByteArray(), System.nanoTime() - started);
    }

    private static byte[] frame(DataInputStream stream) throws IOException {
        byte[] message = new byte[(int) Long.reverseBytes(stream.readLong())];
        stream.readFully(message);
        return message;
    }

    private static byte[] framed(byte[] message) {
        ByteBuffer frame = ByteBuffer.allocate(8 + message.length).order(ByteOrder.LITTLE_ENDIAN);
        return frame.putLong(message.length).put(message).array();
    }
}
