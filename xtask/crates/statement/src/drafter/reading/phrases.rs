//! The phrases that the drafter knows. To teach `new` a phrase, add it here.
//!
//! A row has what the phrase means, an example, and its pattern. In `PREDICATES`, a `#` stands for
//! a number or an expression, which becomes an operand of the meaning.

use xtask_constraints::syntax::Property;

use super::operands::with_operands;
use super::says::Says::{self, *};
use super::subject::Measure::{Each, Length};
use crate::drafter::meaning::GraphFact::{self, Connected, Dag, NoLoops, NoRepeats, Tree};
use crate::pattern::phrases;

const SORTED: Property = Property::Sorted { strictly: false, descending: false };
const SORTED_DOWNWARD: Property = Property::Sorted { strictly: false, descending: true };
const INCREASING: Property = Property::Sorted { strictly: true, descending: false };
const DECREASING: Property = Property::Sorted { strictly: true, descending: true };

/// Something that a description may say of the input in passing.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Sorted,
    Distinct,
    Permutation,
    Bst,
    Binary,
    SameLength,
    Graph(&'static [GraphFact]),
    /// A quality that no line can express.
    Other,
}

fn in_any_case(pattern: &str) -> String {
    format!("(?i){pattern}")
}

phrases! {
    /// What a sentence may say about its subject. If two rows match the same words, the earlier
    /// row gets them.
    pub PREDICATES: Says, expanded by with_operands;

    // These come first, because later rows would match a part of them.
    Decimals, like "has at most 4 digits after the decimal point":
        r"(?:has |have |with )?at most # digits after the decimal point
        |소수점 (?:아래 |이하 )?# ?자리까지\S*";
    FitsBits(32), like "fits in a 32-bit integer":
        r"(?:(?:can|will) )?(?:fits?|be stored) (?:in|into|on|inside|within) (?:an? )?
          (?:signed )?(?:32[ -]bit (?:signed )?)?int(?:eger)?(?: type)?
        |int 범위를 넘지 않\S*";
    FitsBits(64), like "fits in a 64-bit integer":
        r"(?:(?:can|will) )?(?:fits?|be stored) (?:in|into|on|inside|within) (?:an? )?
        (?:signed )?64[ -]bit (?:signed )?integer(?: type)?";
    NoLeadingZero { allows_zero: true }, like "no leading zeros except for zero itself":
        r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading zero(?:e?s)?,? except[ ]
        (?:for )?(?:the )?(?:number )?(?:zero|0) itself";
    NoLeadingZero { allows_zero: false }, like "no leading zeros":
        r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading zero(?:e?s)?
        |0으로 시작하지 않\S*";
    Nothing, like "may contain duplicates":
        r"(?:may|can|might) (?:contain|have) (?:duplicates?|leading zero(?:e?s|\(s\))?)
        |중복될 수도? 있\S*";
    OneOfList, like "an element of nums":
        r"(?:exists?|appears?|present) in the (?:binary )?(?:tree|BST)
        |(?:equals? to )?(?:an element|one of the (?:elements|values)) of #
        |(?:exists?|appears?|present) in #";

    // Lengths.
    SameLength, like "the same length":
        r"(?:of |with )?(?:the same|equal) (?:length|size)s?|(?:모두 )?동일[하합]\S*";
    Between(Length), like "a length of at least 2 and at most 9":
        r"(?:of |with )?(?:an? |the )?length (?:is |of )?at least # and at most #";
    Between(Length), like "of length between 2 and 9":
        r"(?:of |with |whose )?(?:an? |the )?(?:length|size)s? (?:is |of )?(?:between|from) #[ ]
        (?:and|to) #";
    AtMost(Length), like "of length at most 9":
        r"(?:of |with |whose )?(?:an? |the )?(?:length|size) (?:is |of )?
        (?:at most|no more than|not exceeding) #";
    Exactly(Length), like "of length N":
        r"(?:of |with |whose )?(?:an? |the )?length (?:is |of )?(?:exactly )?#";
    From(Length, 1), like "non-empty": r"non-?empty";
    Between(Length), like "길이가 2 이상 9 이하이다":
        r"길이(?:가|는)? ?# ?이상(?:,|이고,?)? # ?이하\S*";
    AtLeast(Length), like "길이가 2 이상이다": r"길이(?:가|는)? ?# ?이상\S*";
    AtMost(Length), like "길이가 9 이하이다": r"길이(?:가|는)? ?# ?이하\S*";
    Exactly(Length), like "길이가 3인": r"길이(?:가|는)? ?#(?:인|이고|의|이다|입니다|$)";
    AtMost(Length), like "최대 9글자이다":
        r"최대 # ?(?:글자|자리)\S*|# ?(?:글자|자리)(?:를 넘지 않| 이하| 이내)\S*";
    Exactly(Length), like "3글자로": r"(?:정확히 )?#글자[로의]";

    // Permutations and order.
    PermutationOfRange, like "a permutation of 1 to N":
        r"permutation of (?:all )?(?:the )?(?:integers |numbers )?
        (?:from |in the range |between )?[(\[]?#(?:, ?2|, ?1)?(?:,? \.\.\.,?| to| through| and|,)
        [ ]#[)\]]?";
    PermutationOf, like "a permutation of nums": r"(?:permutation|anagram|rearrangement) of #";
    PermutationOfRange, like "a permutation": r"permutation$";
    SortedBy(SORTED), like "sorted in increasing order of start":
        r"sorted (?:in (?:non-?decreasing|ascending|increasing) order (?:of|by) #
          |by # in (?:non-?decreasing|ascending|increasing) order)";
    Is(INCREASING), like "strictly increasing":
        r"(?:sorted )?(?:in )?(?:an? )?strictly (?:increasing|ascending)(?: order)?";
    Is(DECREASING), like "strictly decreasing":
        r"(?:sorted )?(?:in )?(?:an? )?strictly (?:decreasing|descending)(?: order)?";
    Is(SORTED_DOWNWARD), like "in descending order":
        r"(?:sorted )?in (?:an? )?(?:non-?increasing|descending|decreasing) order|non-?increasing
        |내림차순";
    Is(SORTED), like "sorted":
        r"(?:sorted )?in (?:an? )?(?:non-?decreasing|ascending|increasing) order|non-?decreasing
        |sorted|오름차순(?:으로)?(?: 정렬되어)?|비내림차순";
    Is(Property::Distinct), like "pairwise distinct":
        r"(?:pairwise )?(?:distinct|unique|different)(?: from (?:each other|one another))?
        |(?:no|not contain(?: any)?) duplicates?|(?:모두 )?(?:서로|모두) 다[르른릅]\S*
        |중복[되하]\S* 않\S*|중복 ?없이|중복(?:되는|된) \S+ (?:없|갖지 않)\S*
        |같은 \S+ (?:두 번 |여러 번 )?(?:이상 )?
          (?:(?:나오|등장하|적혀있|주어지|나타나)는 (?:일|경우)[은는] 없
            |(?:나타나|나오|등장하|주어지)지 않)\S*";
    Is(Property::Bst), like "a binary search tree": r"(?:valid )?(?:binary search tree|BST)";
    Is(Property::Balanced), like "a balanced bracket sequence":
        r"(?:balanced|valid|correct|regular) (?:parenthes[ei]s|brackets?) (?:string|sequence)";

    // Bounds.
    Between(Each), like "in the range [1, 9]":
        r"(?:(?:in|within) )?the (?:inclusive )?range(?: of)? \[#, ?#\]|(?:between|in) \[#, ?#\]";
    Between(Each), like "between 1 and 9": r"(?:between|from|in the range) # (?:and|to|through) #";
    AbsoluteAtMost, like "절댓값이 50 이하이다":
        r"절[댓대]값[이은] #(?:보다 작거나 같\S*| ?이하\S*|[을를] 넘지 않\S*)";
    AtMost(Each), like "does not exceed 9":
        r"(?:at most|(?:less|smaller) than or equal to|(?:does|do|will) not exceed
          |(?:doesn|won)'t exceed|not exceeding|no(?:t)? (?:more|greater|larger) than) #";
    AtLeast(Each), like "at least 2": r"(?:at least|greater than or equal to|no(?:t)? less than) #";
    Below(Each), like "less than 9": r"(?:less|smaller) than #";
    Above(Each), like "greater than 2": r"greater than #";
    AtMost(Each), like "9보다 작거나 같다":
        r"#[^\x00-\x7f]? ?(?:보다 (?:작거나 같|같거나 작|크지 않)\S*|이하\S*
            |[을를] (?:넘지|초과하지) 않\S*|이내\S*)
        |최대 #";
    AtLeast(Each), like "2 이상이다":
        r"#[^\x00-\x7f]? ?(?:보다 (?:크거나 같|같거나 크|작지 않)\S*|이상\S*)";
    Below(Each), like "9 미만이다": r"# ?(?:보다 작\S*|미만\S*)";
    Above(Each), like "2보다 크다": r"# ?보다 [크큰]\S*";
    Between(Each), like "1부터 9까지의": r"#부터 #(?:까지의?| 사이의?)|\(# ?~ ?#\)";
    From(Each, 0), like "non-negative":
        r"non-?negative|음이 아닌 정수\S*|(?:자연수|양의 정수)(?: 또는|이거나) 0\S*";
    From(Each, 1), like "positive": r"positive|자연수\S*|양의 정수\S*";

    // Divisibility and choices.
    Parity(0), like "even": r"even|짝수\S*";
    Parity(1), like "odd": r"odd|홀수\S*";
    MultipleOf, like "a multiple of 3": r"(?:divisible by|multiples? of) #|#의 배 ?수\S*";
    Nothing, like "true or false": r"true or false";
    Exactly(Each), like "equal to 2": r"equal to #|^ ?(\d+)(?:이다)?\.?$";
}

phrases! {
    /// The characters that words name.
    pub ALPHABETS: &str, expanded by with_operands;

    "a-zA-Z", like "lowercase and uppercase":
        r"(?:both )?(?:lower|upper)[ -]?(?:case)?(?: English)?(?: letters?)? (?:and/or|and|or)[ ]
          (?:lower|upper)[ -]?case
        |small and(?:/or)? capital|대소문자
        |(?:소문자|대문자)(?:와|,| 또는) (?:알파벳 )?(?:대문자|소문자)";
    "a-z", like "lowercase": r"lower[ -]?case|small (?:English|Latin)|소문자";
    "A-Z", like "uppercase": r"upper[ -]?case|capital|대문자";
    "a-zA-Z", like "English letters":
        r"(?:English|Latin) (?:letters?|alphabets?)|(?:영문자|알파벳)(?:으?로만?|[과와,])";
    " -~", like "printable ASCII": r"printable ASCII|(?:any )?(?:valid )?ASCII";
    "01", like "binary": r"binary|0과 1";
    "0-9", like "digits": r"digits?\b|숫자(?:로만|로 (?:이루|구성)\S*|[와,]| 또는)";
    " ", like "spaces": r"(?:white ?)?spaces?\b|공백(?:으로만|만으로|으로 (?:이루|구성)\S*)";
}

phrases! {
    /// What a sentence may say about a graph.
    pub GRAPHS: &[GraphFact], expanded by in_any_case;

    &[NoLoops, NoRepeats], like "no self-loops or multiple edges":
        r"\b(?:no|not (?:have|contain)(?: any)?|neither)[ ]
        (?:self[- ]?loops,? (?:or|nor|and|and no) (?:repeated|duplicate|multiple|parallel|multi)
            [ -]edges
          |(?:repeated|duplicate|multiple|parallel|multi)[ -]edges,? (?:or|nor|and|and no)
            [ ]self[- ]?loops)";
    &[NoLoops], like "no self-loops":
        r"\b(?:no|not (?:have|contain)(?: any)?) self[- ]?(?:loops|edges)";
    &[NoRepeats], like "no repeated edges":
        r"\b(?:no|not (?:have|contain|be)(?: any)?) (?:repeated|duplicate|multiple|parallel)[ ]
          (?:edges|roads|connections|flights)(?: between .*)?
        |^(?:there is|each pair of \w+ (?:has|is connected by)) at most one (?:edge|road)\b.*";
    &[Connected], like "one can travel between any two towns":
        r"(?:one can|it is possible to) (?:travel|get|go|reach)[ ]
          (?:between (?:any|every) (?:two|pair)|from (?:any|every) \w+ to (?:any|every)).*
        |^(?:any|every|each) [\w ]{1,20} can[ ]
          (?:be reached from|(?:directly or indirectly )?reach) (?:each|every|any|an) ?other\b.*";
    &[Tree], like "a tree": r"\btree\b";
    &[Dag], like "acyclic": r"\b(?:DAG|acyclic)\b";
    &[NoLoops, NoRepeats], like "simple": r"\bsimple\b";
    &[Connected], like "connected": r"\bconnected\b";
}

phrases! {
    /// The qualities that a story may give the input as it introduces it.
    pub QUALITIES: Quality, expanded by in_any_case;

    Quality::Sorted, like "a sorted array":
        r"\b(?:strictly (?:in|de)creasing|sorted|non-?(?:de|in)creasing|ascending order)
        |(?:오름|내림)차순";
    Quality::Distinct, like "distinct integers":
        r"\b(?:distinct|unique|without duplicates|no duplicates)\b|서로 다른|중복 ?없";
    Quality::Permutation, like "a permutation": r"\bpermutation\b|순열";
    Quality::Bst, like "a binary search tree": r"\bbinary search tree|\bBST\b";
    Quality::Binary, like "a binary string": r"\bbinary (?:string|array|matrix|grid)";
    Quality::SameLength, like "of equal length": r"\b(?:same|equal) (?:length|size)";
    Quality::Graph(&[Tree]), like "an undirected tree":
        r"\b(?:undirected|rooted|weighted|given a|is a|form a|forms a) tree\b";
    Quality::Graph(&[Dag]), like "acyclic": r"\bacyclic|\bDAG\b";
    Quality::Graph(&[Connected]), like "a connected graph":
        r"\bconnected(?:,? \w+)* graph|graph is connected";
    Quality::Graph(&[NoLoops, NoRepeats]), like "a simple graph": r"\bsimple(?:,? \w+)* graph";
    Quality::Other, like "a rotated array":
        r"\b(?:non-?overlapping|disjoint|rotated|palindromic|balanced|well-formed|valid \w+
            |(?:perfect|complete|full) binary|no leading zero|without leading zero
            |exactly (?:one|two|once|twice)|appears? (?:once|twice)|mountain array|prime
            |(?:subset|subsequence|substring|prefix) of)
        |소수|[홀짝]수|배수|나누어 ?떨어|트리|연결 그래프|볼록|팰린드롬";
}
