class Adapter {
   public:
    // Each half has a codec of its own, so only the text passes between them.
    TreeNode* roundTrip(TreeNode* root) {
        Codec writer, reader;
        return reader.deserialize(writer.serialize(root));
    }
};
