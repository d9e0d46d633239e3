class Adapter {
    /** The last node points to the one at index {@code pos}, unless that is -1. */
    public boolean hasCycle(int[] head, int pos) {
        ListNode[] nodes = new ListNode[head.length];
        ListNode first = null;
        for (int index = head.length - 1; index >= 0; index--) {
            first = nodes[index] = new ListNode(head[index], first);
        }
        if (pos >= 0) nodes[head.length - 1].next = nodes[pos];
        return new Solution().hasCycle(first);
    }
}
