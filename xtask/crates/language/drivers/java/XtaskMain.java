import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Starts a program so that an exception in any thread ends it. Java itself would exit with 0. */
public final class XtaskMain {
    private XtaskMain() {}

    /** The arguments are a main class, and then its own. */
    public static void main(String[] arguments) throws Throwable {
        endOnAnyException();
        callMain(Class.forName(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    static void callMain(Class<?> program, String[] arguments) throws Throwable {
        Method main = program.getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    static void endOnAnyException() {
        // A lambda would cost every run some 20 ms.
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                System.out.flush();
                System.err.print("Exception in thread \"" + thread.getName() + "\" ");
                error.printStackTrace();
                Runtime.getRuntime().halt(1);
            }
        });
    }
}
