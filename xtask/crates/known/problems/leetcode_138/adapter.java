import java.util.*;

class Node {
    int val;
    Node next, random;

    public Node(int val) {
        this.val = val;
    }

    public Node(int val, Node next, Node random) {
        this.val = val;
        this.next = next;
        this.random = random;
    }
}

class Adapter {
    /** A node is written as its value, and the index that its random pointer leads to. */
    public List<List<Integer>> copyRandomList(List<List<Integer>> head) {
        Node[] nodes = new Node[head.size()];
        Node first = null;
        for (int index = nodes.length - 1; index >= 0; index--) {
            first = nodes[index] = new Node(head.get(index).get(0), first, null);
        }
        for (int index = 0; index < nodes.length; index++) {
            Integer target = head.get(index).get(1);
            if (target != null) nodes[index].random = nodes[target];
        }

        Map<Node, Integer> copies = walk(new Solution().copyRandomList(first));
        for (Node node : nodes) {
            if (copies.containsKey(node)) reject("the copy has a node of the original list");
        }
        if (!write(walk(first), "the original list").equals(head))
            reject("the original list was changed");
        return write(copies, "the copy");
    }

    private static Map<Node, Integer> walk(Node first) {
        Map<Node, Integer> indices = new LinkedHashMap<>();
        for (Node node = first; node != null; node = node.next) {
            if (indices.containsKey(node))
                reject("a list never ends: its next pointers form a cycle");
            indices.put(node, indices.size());
        }
        return indices;
    }

    private static List<List<Integer>> write(Map<Node, Integer> indices, String name) {
        List<List<Integer>> pairs = new ArrayList<>();
        for (Node node : indices.keySet()) {
            Integer target = indices.get(node.random);
            if (node.random != null && target == null)
                reject("a random pointer of " + name + " leads out of it");
            pairs.add(Arrays.asList(node.val, target));
        }
        return pairs;
    }
}
