class Node {
   public:
    int val = 0;
    Node *left = nullptr, *right = nullptr, *next = nullptr;

    Node() = default;
    Node(int val) : val(val) {}
    Node(int val, Node* left, Node* right, Node* next)
        : val(val), left(left), right(right), next(next) {}
};

class Adapter {
   public:
    // The values level by level, with null where the site writes #.
    vector<optional<int>> connect(TreeNode* root) {
        vector<optional<int>> values;
        unordered_set<Node*> seen;
        vector<Node*> level;
        if (Node* answer = Solution().connect(convert(root))) level.push_back(answer);
        while (!level.empty()) {
            vector<Node*> below;
            for (size_t index = 0; index < level.size(); index++) {
                Node* node = level[index];
                Node* neighbour = index + 1 < level.size() ? level[index + 1] : nullptr;
                if (!seen.insert(node).second) reject("what it returned is not a tree of nodes");
                if (node->next != neighbour)
                    reject("the next pointer of node " + to_string(node->val) + " is wrong");
                values.emplace_back(node->val);
                if (node->left) below.push_back(node->left);
                if (node->right) below.push_back(node->right);
            }
            values.emplace_back(nullopt);
            level = below;
        }
        return values;
    }

   private:
    static Node* convert(TreeNode* tree) {
        if (!tree) return nullptr;
        return new Node(tree->val, convert(tree->left), convert(tree->right), nullptr);
    }
};
