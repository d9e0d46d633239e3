class Node {
   public:
    int val;
    Node *next = nullptr, *random = nullptr;

    Node(int val) : val(val) {}
    Node(int val, Node* next, Node* random) : val(val), next(next), random(random) {}
};

class Adapter {
   public:
    // A node is written as its value, and the index that its random pointer leads to.
    vector<vector<optional<int>>> copyRandomList(vector<vector<optional<int>>>& head) {
        vector<Node*> nodes(head.size());
        Node* first = nullptr;
        for (size_t index = head.size(); index-- > 0;) {
            first = nodes[index] = new Node(head[index].at(0).value_or(0), first, nullptr);
        }
        for (size_t index = 0; index < head.size(); index++) {
            if (optional<int> target = head[index].at(1)) nodes[index]->random = nodes.at(*target);
        }

        Node* given = first;
        Node* answer = Solution().copyRandomList(given);
        map<Node*, int> copies = walk(answer);
        for (Node* node : nodes) {
            if (copies.count(node)) reject("the copy has a node of the original list");
        }
        if (write(first, "the original list") != head) reject("the original list was changed");
        return write(answer, "the copy");
    }

   private:
    static map<Node*, int> walk(Node* first) {
        map<Node*, int> indices;
        for (Node* node = first; node; node = node->next) {
            if (indices.count(node)) reject("a list never ends: its next pointers form a cycle");
            indices.emplace(node, static_cast<int>(indices.size()));
        }
        return indices;
    }

    static vector<vector<optional<int>>> write(Node* first, const string& name) {
        map<Node*, int> indices = walk(first);
        vector<vector<optional<int>>> pairs;
        for (Node* node = first; node; node = node->next) {
            pairs.push_back({node->val, nullopt});
            if (!node->random) continue;
            if (!indices.count(node->random))
                reject("a random pointer of " + name + " leads out of it");
            pairs.back()[1] = indices[node->random];
        }
        return pairs;
    }
};
