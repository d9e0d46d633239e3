class Adapter {
   public:
    // The last node points to the one at index `pos`, unless that is -1.
    string detectCycle(vector<int>& head, int pos) {
        vector<ListNode*> nodes;
        for (int value : head) nodes.push_back(new ListNode(value));
        // One more entry, so that each node points to the entry after its own.
        nodes.push_back(pos >= 0 ? nodes.at(pos) : nullptr);
        for (size_t at = 0; at < head.size(); at++) nodes[at]->next = nodes[at + 1];
        ListNode* found = Solution().detectCycle(nodes[0]);
        for (size_t at = 0; at < head.size(); at++) {
            if (nodes[at]->val != head[at] || nodes[at]->next != nodes[at + 1]) {
                reject("the list was changed");
            }
        }
        if (!found) return "no cycle";
        auto place = find(nodes.begin(), nodes.end(), found);
        if (place == nodes.end()) reject("the answer is no node of the list");
        return "tail connects to node index " + to_string(place - nodes.begin());
    }
};
