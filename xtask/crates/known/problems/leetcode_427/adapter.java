import java.util.*;

class Node {
    public boolean val, isLeaf;
    public Node topLeft, topRight, bottomLeft, bottomRight;

    public Node() {}

    public Node(boolean val, boolean isLeaf) {
        this.val = val;
        this.isLeaf = isLeaf;
    }

    public Node(boolean val, boolean isLeaf, Node topLeft, Node topRight, Node bottomLeft,
            Node bottomRight) {
        this(val, isLeaf);
        this.topLeft = topLeft;
        this.topRight = topRight;
        this.bottomLeft = bottomLeft;
        this.bottomRight = bottomRight;
    }
}

class Adapter {
    /** The tree in level order, with each node as [isLeaf, val]. */
    public List<List<Integer>> construct(int[][] grid) {
        // No tree of this grid takes so many items, so a cycle cannot go on for ever.
        int tooMany = 8 * grid.length * grid.length;
        List<Node> queue = new ArrayList<>();
        queue.add(new Solution().construct(grid));
        List<List<Integer>> items = new ArrayList<>();
        while (items.size() < queue.size()) {
            if (queue.size() > tooMany) reject("the tree has more nodes than the grid can need");
            Node node = queue.get(items.size());
            if (node == null) {
                items.add(null);
                continue;
            }
            items.add(List.of(node.isLeaf ? 1 : 0, node.val ? 1 : 0));
            Collections.addAll(
                    queue, node.topLeft, node.topRight, node.bottomLeft, node.bottomRight);
        }
        while (!items.isEmpty() && items.get(items.size() - 1) == null)
            items.remove(items.size() - 1);
        return items;
    }
}
