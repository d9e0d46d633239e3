class Adapter {
   public:
    // The last node points to the one at index `pos`, unless that is -1.
    bool hasCycle(vector<int>& head, int pos) {
        vector<ListNode*> nodes(head.size());
        ListNode* first = nullptr;
        for (size_t index = head.size(); index-- > 0;) {
            first = nodes[index] = new ListNode(head[index], first);
        }
        if (pos >= 0) nodes.back()->next = nodes.at(pos);
        return Solution().hasCycle(first);
    }
};
