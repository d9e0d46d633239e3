class Adapter {
    /** The last node points to the one at index {@code pos}, unless that is -1. */
    public String detectCycle(int[] head, int pos) {
        // One more entry, so that each node points to the entry after its own.
        ListNode[] nodes = new ListNode[head.length + 1];
        for (int at = 0; at < head.length; at++) nodes[at] = new ListNode(head[at]);
        if (pos >= 0) nodes[head.length] = nodes[pos];
        for (int at = 0; at < head.length; at++) nodes[at].next = nodes[at + 1];
        ListNode found = new Solution().detectCycle(nodes[0]);
        for (int at = 0; at < head.length; at++) {
            if (nodes[at].val != head[at] || nodes[at].next != nodes[at + 1]) {
                reject("the list was changed");
            }
        }
        if (found == null) return "no cycle";
        int index = Arrays.asList(nodes).indexOf(found);
        if (index < 0) reject("the answer is no node of the list");
        return "tail connects to node index " + index;
    }
}
