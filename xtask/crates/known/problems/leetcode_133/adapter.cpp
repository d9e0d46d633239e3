class Node {
   public:
    int val = 0;
    vector<Node*> neighbors;

    Node() = default;
    Node(int val) : val(val) {}
    Node(int val, vector<Node*> neighbors) : val(val), neighbors(std::move(neighbors)) {}
};

class Adapter {
   public:
    // The neighbours of each node of the copy, in the order of the nodes' values.
    vector<vector<int>> cloneGraph(vector<vector<int>>& adjList) {
        vector<Node*> nodes;
        while (nodes.size() < adjList.size())
            nodes.push_back(new Node(static_cast<int>(nodes.size()) + 1));
        for (Node* node : nodes) {
            for (int value : adjList[node->val - 1]) node->neighbors.push_back(nodes.at(value - 1));
        }
        Node* first = nodes.empty() ? nullptr : nodes[0];
        Node* answer = Solution().cloneGraph(first);
        if (!answer) return {};
        if (answer->val != 1) reject("it returned node " + to_string(answer->val) + ", not node 1");

        vector<vector<int>> lists;
        for (const auto& [value, node] : copiesFrom(answer, {nodes.begin(), nodes.end()})) {
            lists.emplace_back();
            for (Node* other : node->neighbors) lists.back().push_back(other->val);
        }
        return lists;
    }

   private:
    static map<int, Node*> copiesFrom(Node* start, const set<Node*>& originals) {
        map<int, Node*> copies;
        vector<Node*> waiting = {start};
        while (!waiting.empty()) {
            Node* node = waiting.back();
            waiting.pop_back();
            if (!node) reject("a node of the copy has a null neighbour");
            if (originals.count(node))
                reject("node " + to_string(node->val) + " is the original, not a copy");
            if (copies.emplace(node->val, node).second) {
                waiting.insert(waiting.end(), node->neighbors.begin(), node->neighbors.end());
            } else if (copies[node->val] != node) {
                reject("node " + to_string(node->val) + " was copied twice");
            }
        }
        return copies;
    }
};
