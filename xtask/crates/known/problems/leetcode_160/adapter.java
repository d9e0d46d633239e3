class Adapter {
    /** The lists share their nodes from the two skips on, unless {@code intersectVal} is 0. */
    public String getIntersectionNode(
            int intersectVal, int[] listA, int[] listB, int skipA, int skipB) {
        ListNode[] a = nodesOf(listA), b = nodesOf(listB);
        if (intersectVal != 0) System.arraycopy(a, skipA, b, skipB, listB.length - skipB);
        for (int at = 0; at < listA.length; at++) a[at].next = a[at + 1];
        for (int at = 0; at < listB.length; at++) b[at].next = b[at + 1];
        ListNode found = new Solution().getIntersectionNode(a[0], b[0]);
        if (!isIntact(a, listA) || !isIntact(b, listB)) reject("a list was changed");
        if (found == null) return "No intersection";
        if (intersectVal == 0 || found != a[skipA]) {
            reject("the answer is not the first node that the lists share");
        }
        return "Intersected at '" + intersectVal + "'";
    }

    /** Ends with a null, for the last node to point to. */
    private static ListNode[] nodesOf(int[] values) {
        ListNode[] nodes = new ListNode[values.length + 1];
        for (int at = 0; at < values.length; at++) nodes[at] = new ListNode(values[at]);
        return nodes;
    }

    private static boolean isIntact(ListNode[] nodes, int[] values) {
        for (int at = 0; at < values.length; at++) {
            if (nodes[at].val != values[at] || nodes[at].next != nodes[at + 1]) return false;
        }
        return true;
    }
}
