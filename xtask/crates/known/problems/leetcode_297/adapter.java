class Adapter {
    /** Each half has a codec of its own, so only the text passes between them. */
    public TreeNode roundTrip(TreeNode root) {
        return new Codec().deserialize(new Codec().serialize(root));
    }
}
