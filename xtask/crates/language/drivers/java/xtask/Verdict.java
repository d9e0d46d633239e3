package xtask;

/** What an adapter imports. A static import needs a class that is in a package. */
public final class Verdict {
    private Verdict() {}

    /** Gives WA. It throws nothing, since the solution might catch that. */
    public static void reject(String why) {
        System.out.flush();
        System.err.println("\nthe adapter rejects the answer: " + why);
        Runtime.getRuntime().halt(1);
    }
}
