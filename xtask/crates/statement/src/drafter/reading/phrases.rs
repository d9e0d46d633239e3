//! How statements put things. To teach `new` a phrase, add it here.
//!
//! In a pattern, `#` is a number or an expression, which becomes an operand of what it says.

use xtask_constraints::syntax::Property;

use super::graph::GraphFact::{self, Connected, Dag, NoLoops, NoRepeats, Tree};
use super::predicates::Measure::{Each, Length};
use super::predicates::Says::{self, *};
use super::story::Quality;

const fn sorted(strictly: bool, descending: bool) -> Says {
    Is(Property::Sorted { strictly, descending })
}

/// What a sentence may say about its subject. The first that matches takes its words.
pub const PREDICATES: &[(&str, Says)] = &[
    // Phrases that hold the words of later ones.
    (
        r"(?:has |have |with )?at most # digits after the decimal point|소수점 (?:아래 |이하 )?# ?자리까지\S*",
        Decimals,
    ),
    (
        r"(?:(?:can|will) )?(?:fits?|be stored) (?:in|into|on|inside|within) (?:an? )?(?:signed )?(?:32[ -]bit (?:signed )?)?int(?:eger)?(?: type)?|int 범위를 넘지 않\S*",
        FitsBits(32),
    ),
    (
        r"(?:(?:can|will) )?(?:fits?|be stored) (?:in|into|on|inside|within) (?:an? )?(?:signed )?64[ -]bit (?:signed )?integer(?: type)?",
        FitsBits(64),
    ),
    (
        r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading zero(?:e?s)?,? except (?:for )?(?:the )?(?:number )?(?:zero|0) itself",
        NoLeadingZero { allows_zero: true },
    ),
    (
        r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading zero(?:e?s)?|0으로 시작하지 않\S*",
        NoLeadingZero { allows_zero: false },
    ),
    (
        r"(?:may|can|might) (?:contain|have) (?:duplicates?|leading zero(?:e?s|\(s\))?)|중복될 수도? 있\S*",
        Nothing,
    ),
    (
        r"(?:exists?|appears?|present) in the (?:binary )?(?:tree|BST)|(?:equals? to )?(?:an element|one of the (?:elements|values)) of #|(?:exists?|appears?|present) in #",
        OneOfList,
    ),
    // Lengths.
    (r"(?:of |with )?(?:the same|equal) (?:length|size)s?|(?:모두 )?동일[하합]\S*", SameLength),
    (r"(?:of |with )?(?:an? |the )?length (?:is |of )?at least # and at most #", Between(Length)),
    (
        r"(?:of |with |whose )?(?:an? |the )?(?:length|size)s? (?:is |of )?(?:between|from) # (?:and|to) #",
        Between(Length),
    ),
    (
        r"(?:of |with |whose )?(?:an? |the )?(?:length|size) (?:is |of )?(?:at most|no more than|not exceeding) #",
        AtMost(Length),
    ),
    (r"(?:of |with |whose )?(?:an? |the )?length (?:is |of )?(?:exactly )?#", Exactly(Length)),
    (r"#-character", Exactly(Length)),
    (r"#-digit", Digits),
    (r"non-?empty", From(Length, 1)),
    (r"길이(?:가|는)? ?# ?이상(?:,|이고,?)? # ?이하\S*", Between(Length)),
    (r"길이(?:가|는)? ?# ?이상\S*", AtLeast(Length)),
    (r"길이(?:가|는)? ?# ?이하\S*", AtMost(Length)),
    (r"길이(?:가|는)? ?#(?:인|이고|의|이다|입니다|$)", Exactly(Length)),
    (r"최대 # ?(?:글자|자리)\S*|# ?(?:글자|자리)(?:를 넘지 않| 이하| 이내)\S*", AtMost(Length)),
    (r"(?:정확히 )?#글자[로의]", Exactly(Length)),
    // Permutations and order.
    (
        r"permutation of (?:all )?(?:the )?(?:integers |numbers )?(?:from |in the range |between )?[(\[]?#(?:, ?2|, ?1)?(?:,? \.\.\.,?| to| through| and|,) #[)\]]?",
        PermutationOfRange,
    ),
    (r"(?:anagrams|permutations) of each other", Anagrams),
    (r"(?:permutation|anagram|rearrangement) of #", PermutationOf),
    (r"permutation$", PermutationOfRange),
    (
        r"sorted (?:in (?:non-?decreasing|ascending|increasing) order (?:of|by) #|by # in (?:non-?decreasing|ascending|increasing) order)",
        SortedBy(Property::Sorted { strictly: false, descending: false }),
    ),
    (
        r"(?:sorted )?(?:in )?(?:an? )?strictly (?:increasing|ascending)(?: order)?",
        sorted(true, false),
    ),
    (
        r"(?:sorted )?(?:in )?(?:an? )?strictly (?:decreasing|descending)(?: order)?",
        sorted(true, true),
    ),
    (
        r"(?:sorted )?in (?:an? )?(?:non-?increasing|descending|decreasing) order|non-?increasing|내림차순",
        sorted(false, true),
    ),
    (
        r"(?:sorted )?in (?:an? )?(?:non-?decreasing|ascending|increasing) order|non-?decreasing|sorted|오름차순(?:으로)?(?: 정렬되어)?|비내림차순",
        sorted(false, false),
    ),
    (
        r"(?:pairwise )?(?:distinct|unique|different)(?: from (?:each other|one another))?|(?:no|not contain(?: any)?) duplicates?|(?:모두 )?(?:서로|모두) 다[르른릅]\S*|중복[되하]\S* 않\S*|중복 ?없이|중복(?:되는|된) \S+ (?:없|갖지 않)\S*|같은 \S+ (?:두 번 |여러 번 )?(?:이상 )?(?:(?:나오|등장하|적혀있|주어지|나타나)는 (?:일|경우)[은는] 없|(?:나타나|나오|등장하|주어지)지 않)\S*",
        Is(Property::Distinct),
    ),
    (r"(?:valid )?(?:binary search tree|BST)", Is(Property::Bst)),
    (
        r"(?:balanced|valid|correct|regular) (?:parenthes[ei]s|brackets?) (?:string|sequence)",
        Is(Property::Balanced),
    ),
    // Bounds.
    (
        r"(?:(?:in|within) )?the (?:inclusive )?range(?: of)? \[#, ?#\]|(?:between|in) \[#, ?#\]",
        Between(Each),
    ),
    (r"(?:between|from|in the range) # (?:and|to|through) #", Between(Each)),
    (r"절[댓대]값[이은] #(?:보다 작거나 같\S*| ?이하\S*|[을를] 넘지 않\S*)", AbsoluteAtMost),
    (
        r"(?:at most|(?:less|smaller) than or equal to|(?:does|do|will) not exceed|(?:doesn|won)'t exceed|not exceeding|no(?:t)? (?:more|greater|larger) than) #",
        AtMost(Each),
    ),
    (r"(?:at least|greater than or equal to|no(?:t)? less than) #", AtLeast(Each)),
    (r"(?:less|smaller) than #", Below(Each)),
    (r"greater than #", Above(Each)),
    (
        r"#[^\x00-\x7f]? ?(?:보다 (?:작거나 같|같거나 작|크지 않)\S*|이하\S*|[을를] (?:넘지|초과하지) 않\S*|이내\S*)|최대 #",
        AtMost(Each),
    ),
    (r"#[^\x00-\x7f]? ?(?:보다 (?:크거나 같|같거나 크|작지 않)\S*|이상\S*)", AtLeast(Each)),
    (r"# ?(?:보다 작\S*|미만\S*)", Below(Each)),
    (r"# ?보다 [크큰]\S*", Above(Each)),
    (r"#부터 #(?:까지의?| 사이의?)|\(# ?~ ?#\)", Between(Each)),
    (r"non-?negative|음이 아닌 정수\S*|(?:자연수|양의 정수)(?: 또는|이거나) 0\S*", From(Each, 0)),
    (r"positive|자연수\S*|양의 정수\S*", From(Each, 1)),
    // Divisibility and choices.
    (r"even|짝수\S*", Parity(0)),
    (r"odd|홀수\S*", Parity(1)),
    (r"(?:divisible by|multiples? of) #|#의 배 ?수\S*", MultipleOf),
    (r"true or false", Nothing),
    (r"equal to #|^ ?(\d+)(?:이다)?\.?$", Exactly(Each)),
];

/// The characters that words name.
pub const ALPHABETS: &[(&str, &str)] = &[
    (
        r"(?:both )?(?:lower|upper)[ -]?(?:case)?(?: English)?(?: letters?)? (?:and/or|and|or) (?:lower|upper)[ -]?case|small and(?:/or)? capital|대소문자|(?:소문자|대문자)(?:와|,| 또는) (?:알파벳 )?(?:대문자|소문자)",
        "a-zA-Z",
    ),
    (r"lower[ -]?case|small (?:English|Latin)|소문자", "a-z"),
    (r"upper[ -]?case|capital|대문자", "A-Z"),
    (r"(?:English|Latin) (?:letters?|alphabets?)|(?:영문자|알파벳)(?:으?로만?|[과와,])", "a-zA-Z"),
    (r"printable ASCII|(?:any )?(?:valid )?ASCII", " -~"),
    (r"binary|0과 1", "01"),
    (r"digits?\b|숫자(?:로만|로 (?:이루|구성)\S*|[와,]| 또는)", "0-9"),
    (r"(?:white ?)?spaces?\b|공백(?:으로만|만으로|으로 (?:이루|구성)\S*)", " "),
];

/// What a sentence may say about a graph. It is modelled when the edges can be found.
pub const GRAPHS: &[(&str, &[GraphFact])] = &[
    (
        r"\b(?:no|not (?:have|contain)(?: any)?|neither) (?:self[- ]?loops,? (?:or|nor|and|and no) (?:repeated|duplicate|multiple|parallel|multi)[ -]edges|(?:repeated|duplicate|multiple|parallel|multi)[ -]edges,? (?:or|nor|and|and no) self[- ]?loops)",
        &[NoLoops, NoRepeats],
    ),
    (r"\b(?:no|not (?:have|contain)(?: any)?) self[- ]?(?:loops|edges)", &[NoLoops]),
    (
        r"\b(?:no|not (?:have|contain|be)(?: any)?) (?:repeated|duplicate|multiple|parallel) (?:edges|roads|connections|flights)(?: between .*)?|^(?:there is|each pair of \w+ (?:has|is connected by)) at most one (?:edge|road)\b.*",
        &[NoRepeats],
    ),
    (
        r"(?:one can|it is possible to) (?:travel|get|go|reach) (?:between (?:any|every) (?:two|pair)|from (?:any|every) \w+ to (?:any|every)).*|^(?:any|every|each) [\w ]{1,20} can (?:be reached from|(?:directly or indirectly )?reach) (?:each|every|any|an) ?other\b.*",
        &[Connected],
    ),
    (r"\btree\b", &[Tree]),
    (r"\b(?:DAG|acyclic)\b", &[Dag]),
    (r"\bsimple\b", &[NoLoops, NoRepeats]),
    (r"\bconnected\b", &[Connected]),
];

/// Where an input is described, qualities that restrict it.
pub const QUALITIES: &[(&str, Quality)] = &[
    (
        r"\b(?:strictly (?:in|de)creasing|sorted|non-?(?:de|in)creasing|ascending order)|(?:오름|내림)차순",
        Quality::Sorted,
    ),
    (
        r"\b(?:distinct|unique|without duplicates|no duplicates)\b|서로 다른|중복 ?없",
        Quality::Distinct,
    ),
    (r"\bpermutation\b|순열", Quality::Permutation),
    (r"\bbinary search tree|\bBST\b", Quality::Bst),
    (r"\bbinary (?:string|array|matrix|grid)", Quality::Binary),
    (r"\b(?:same|equal) (?:length|size)", Quality::SameLength),
    (
        r"\b(?:undirected|rooted|weighted|given a|is a|form a|forms a) tree\b",
        Quality::Graph(&[Tree]),
    ),
    (r"\bacyclic|\bDAG\b", Quality::Graph(&[Dag])),
    (r"\bconnected(?:,? \w+)* graph|graph is connected", Quality::Graph(&[Connected])),
    (r"\bsimple(?:,? \w+)* graph", Quality::Graph(&[NoLoops, NoRepeats])),
    (
        r"\b(?:non-?overlapping|disjoint|rotated|palindromic|balanced|well-formed|valid \w+|(?:perfect|complete|full) binary|no leading zero|without leading zero|exactly (?:one|two|once|twice)|appears? (?:once|twice)|mountain array|prime|(?:subset|subsequence|substring|prefix) of)|소수|[홀짝]수|배수|나누어 ?떨어|트리|연결 그래프|볼록|팰린드롬",
        Quality::Other,
    ),
];
