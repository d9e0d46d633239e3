import java.util.*;

class Node {
    public int val;
    public Node left, right, next;

    public Node() {}

    public Node(int val) {
        this.val = val;
    }

    public Node(int val, Node left, Node right, Node next) {
        this.val = val;
        this.left = left;
        this.right = right;
        this.next = next;
    }
}

class Adapter {
    /** The values level by level, with null where the site writes #. */
    public List<Integer> connect(TreeNode root) {
        Node answer = new Solution().connect(convert(root));
        List<Integer> values = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        List<Node> level = answer == null ? List.of() : List.of(answer);
        while (!level.isEmpty()) {
            List<Node> below = new ArrayList<>();
            for (int index = 0; index < level.size(); index++) {
                Node node = level.get(index);
                Node neighbour = index + 1 < level.size() ? level.get(index + 1) : null;
                if (!seen.add(node)) reject("what it returned is not a tree of nodes");
                if (node.next != neighbour)
                    reject("the next pointer of node " + node.val + " is wrong");
                values.add(node.val);
                if (node.left != null) below.add(node.left);
                if (node.right != null) below.add(node.right);
            }
            values.add(null);
            level = below;
        }
        return values;
    }

    private static Node convert(TreeNode tree) {
        if (tree == null) return null;
        return new Node(tree.val, convert(tree.left), convert(tree.right), null);
    }
}
