import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Calls a function or plays a design problem's calls.
 *
 * <p>A signature is a class, and then either {@code function CHANGED NAME/COUNT} or {@code design
 * COUNT NAME/COUNT...}, where a count is of parameters.
 */
public final class XtaskCall {
    private final Class<?> target;
    private final XtaskReader reader;
    private final XtaskWriter writer = new XtaskWriter();
    private long nanoseconds;

    private XtaskCall(Class<?> target, byte[] request) {
        this.target = target;
        this.reader = new XtaskReader(new String(request, UTF_8));
    }

    /** The arguments are a signature and the file for the reply. */
    public static void main(String[] arguments) throws Throwable {
        XtaskMain.endOnAnyException();
        String[] signature = Arrays.copyOf(arguments, arguments.length - 1);
        byte[] request = System.in.readAllBytes();
        byte[] reply = answer(Class.forName(signature[0]), signature, request, true);
        try (OutputStream file = new FileOutputStream(arguments[arguments.length - 1])) {
            file.write(reply);
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    static byte[] answer(Class<?> target, String[] signature, byte[] request, boolean isJudged)
            throws Throwable {
        XtaskCall call = new XtaskCall(target, request);
        try {
            if (signature[1].equals("function")) {
                call.function(signature[3], Integer.parseInt(signature[2]));
            } else {
                call.design(signature);
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        // The clock also runs while a call waits for a core. That could only matter to a long one.
        if (isJudged && call.nanoseconds > 100_000_000) {
            long cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
            call.nanoseconds = Math.min(call.nanoseconds, cpu);
        }
        return reply(call.writer.text.append('\n').toString().getBytes(UTF_8), call.nanoseconds);
    }

    /** As runtime/serve.rs defines it. xtask measures the memory itself. */
    static byte[] reply(byte[] answer, long nanoseconds) {
        ByteBuffer reply = ByteBuffer.allocate(answer.length + 24).order(ByteOrder.LITTLE_ENDIAN);
        return reply.put(answer).putLong(nanoseconds).putLong(0).putLong(answer.length).array();
    }

    /** The one with this name and count, and of several the public one. */
    private static <T extends Executable> T pick(T[] all, String wanted) {
        T best = null;
        for (T each : all) {
            boolean fits = (each.getName() + "/" + each.getParameterCount()).equals(wanted);
            if (fits && !each.isSynthetic()
                    && (best == null || Modifier.isPublic(each.getModifiers()))) {
                best = each;
                best.setAccessible(true);
            }
        }
        return best;
    }

    private Object construct(String count) throws ReflectiveOperationException {
        Constructor<?> constructor =
                pick(target.getDeclaredConstructors(), target.getName() + "/" + count);
        Object[] arguments = reader.arguments(constructor.getGenericParameterTypes());
        nanoseconds -= System.nanoTime();
        Object object = constructor.newInstance(arguments);
        nanoseconds += System.nanoTime();
        return object;
    }

    /** Writes the result, and gives the arguments as the call left them. */
    private Object[] call(Object object, Method method) throws ReflectiveOperationException {
        Object[] arguments = reader.arguments(method.getGenericParameterTypes());
        nanoseconds -= System.nanoTime();
        Object result = method.invoke(object, arguments);
        nanoseconds += System.nanoTime();
        writer.write(result, method.getGenericReturnType());
        return arguments;
    }

    private void function(String name, int changed) throws ReflectiveOperationException {
        Method method = pick(target.getDeclaredMethods(), name);
        Object[] arguments = call(construct("0"), method);
        if (changed >= 0) {
            Type type = method.getGenericParameterTypes()[changed];
            writer.text.append('\n');
            writer.write(arguments[changed], type);
        }
    }

    private void design(String[] signature) throws ReflectiveOperationException {
        Method[] methods = new Method[signature.length - 3];
        for (int index = 0; index < methods.length; index++) {
            methods[index] = pick(target.getDeclaredMethods(), signature[index + 3]);
        }
        Object object = construct(signature[2]);
        writer.text.append("[null");
        for (int left = reader.integer(); left > 0; left--) {
            writer.text.append(',');
            call(object, methods[reader.integer()]);
        }
        writer.text.append(']');
    }
}
