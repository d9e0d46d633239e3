class Adapter {
   public:
    // The lists share their nodes from `skipA` and `skipB` on, unless `intersectVal` is 0.
    string getIntersectionNode(int intersectVal, vector<int>& listA, vector<int>& listB, int skipA,
                               int skipB) {
        vector<ListNode*> a = nodesOf(listA), b = nodesOf(listB);
        for (size_t at = skipB; intersectVal && at < listB.size(); at++) {
            b[at] = a.at(skipA + at - skipB);
        }
        for (size_t at = 0; at < listA.size(); at++) a[at]->next = a[at + 1];
        for (size_t at = 0; at < listB.size(); at++) b[at]->next = b[at + 1];
        ListNode* found = Solution().getIntersectionNode(a[0], b[0]);
        if (!isIntact(a, listA) || !isIntact(b, listB)) reject("a list was changed");
        if (!found) return "No intersection";
        if (!intersectVal || found != a.at(skipA)) {
            reject("the answer is not the first node that the lists share");
        }
        return "Intersected at '" + to_string(intersectVal) + "'";
    }

   private:
    // Ends with a null, for the last node to point to.
    static vector<ListNode*> nodesOf(const vector<int>& values) {
        vector<ListNode*> nodes;
        for (int value : values) nodes.push_back(new ListNode(value));
        nodes.push_back(nullptr);
        return nodes;
    }

    static bool isIntact(const vector<ListNode*>& nodes, const vector<int>& values) {
        for (size_t at = 0; at < values.size(); at++) {
            if (nodes[at]->val != values[at] || nodes[at]->next != nodes[at + 1]) return false;
        }
        return true;
    }
};
