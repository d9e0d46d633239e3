class Adapter:
    def roundTrip(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
        """Each half has a codec of its own, so only the text passes between them."""
        tree: Optional[TreeNode] = Codec().deserialize(Codec().serialize(root))
        return tree
