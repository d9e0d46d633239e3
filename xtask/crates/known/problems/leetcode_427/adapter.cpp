class Node {
   public:
    bool val = false, isLeaf = false;
    Node *topLeft = nullptr, *topRight = nullptr, *bottomLeft = nullptr, *bottomRight = nullptr;

    Node() = default;
    Node(bool val, bool isLeaf) : val(val), isLeaf(isLeaf) {}
    Node(bool val, bool isLeaf, Node* topLeft, Node* topRight, Node* bottomLeft, Node* bottomRight)
        : val(val),
          isLeaf(isLeaf),
          topLeft(topLeft),
          topRight(topRight),
          bottomLeft(bottomLeft),
          bottomRight(bottomRight) {}
};

class Adapter {
   public:
    // The tree in level order, with each node as [isLeaf, val].
    vector<optional<vector<int>>> construct(vector<vector<int>>& grid) {
        // No tree of this grid takes so many items, so a cycle cannot go on for ever.
        const size_t tooMany = 8 * grid.size() * grid.size();
        vector<Node*> queue = {Solution().construct(grid)};
        vector<optional<vector<int>>> items;
        while (items.size() < queue.size()) {
            if (queue.size() > tooMany) reject("the tree has more nodes than the grid can need");
            Node* node = queue[items.size()];
            items.emplace_back();
            if (!node) continue;
            items.back() = vector<int>{node->isLeaf, node->val};
            queue.insert(queue.end(),
                         {node->topLeft, node->topRight, node->bottomLeft, node->bottomRight});
        }
        while (!items.empty() && !items.back()) items.pop_back();
        return items;
    }
};
