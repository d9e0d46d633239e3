import java.util.*;

class Node {
    public int val;
    public List<Node> neighbors = new ArrayList<>();

    public Node() {}

    public Node(int val) {
        this.val = val;
    }

    public Node(int val, ArrayList<Node> neighbors) {
        this.val = val;
        this.neighbors = neighbors;
    }
}

class Adapter {
    /** The neighbours of each node of the copy, in the order of the nodes' values. */
    public List<List<Integer>> cloneGraph(int[][] adjList) {
        List<Node> nodes = new ArrayList<>();
        while (nodes.size() < adjList.length) nodes.add(new Node(nodes.size() + 1));
        for (Node node : nodes) {
            for (int value : adjList[node.val - 1]) node.neighbors.add(nodes.get(value - 1));
        }
        Node answer = new Solution().cloneGraph(nodes.isEmpty() ? null : nodes.get(0));
        List<List<Integer>> lists = new ArrayList<>();
        if (answer == null) return lists;
        if (answer.val != 1) reject("it returned node " + answer.val + ", not node 1");

        for (Node node : copiesFrom(answer, new HashSet<>(nodes))) {
            List<Integer> values = new ArrayList<>();
            for (Node other : node.neighbors) values.add(other.val);
            lists.add(values);
        }
        return lists;
    }

    private static Collection<Node> copiesFrom(Node start, Set<Node> originals) {
        Map<Integer, Node> copies = new TreeMap<>();
        List<Node> waiting = new ArrayList<>(List.of(start));
        while (!waiting.isEmpty()) {
            Node node = waiting.remove(waiting.size() - 1);
            if (node == null || node.neighbors == null)
                reject("the copy has a null node or list of neighbours");
            if (originals.contains(node))
                reject("node " + node.val + " is the original, not a copy");
            Node earlier = copies.put(node.val, node);
            if (earlier == null) {
                waiting.addAll(node.neighbors);
            } else if (earlier != node) {
                reject("node " + node.val + " was copied twice");
            }
        }
        return copies.values();
    }
}
