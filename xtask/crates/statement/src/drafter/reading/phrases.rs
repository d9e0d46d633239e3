//! How statements put things. To teach `new` a phrase, add it here.
//!
//! In a pattern, `#` is a number or an expression, which becomes an operand of what it says.

use xtask_constraints::syntax::Property;

use super::graph::GraphFact;
use super::predicates::Measure::{Each, Length};
use super::predicates::Says::{self, *};
use super::story::Quality;

const fn sorted(strictly: bool, descending: bool) -> Says {
    Is(Property::Sorted { strictly, descending })
}

/// What a sentence may say about its subject. The first that matches takes its words.
pub const PREDICATES: &[(&str, Says)] = &[
    // Lengths.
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
    (r"non-?empty", From(Length, 1)),
    (r"길이(?:가|는)? ?# ?이상 # ?이하\S*", Between(Length)),
    (r"길이(?:가|는)? ?# ?이상\S*", AtLeast(Length)),
    (r"길이(?:가|는)? ?# ?이하\S*", AtMost(Length)),
    (r"길이(?:가|는)? ?#(?:인|이고|의)", Exactly(Length)),
    (r"최대 # ?글자\S*|# ?글자(?:를 넘지 않| 이하| 이내)\S*", AtMost(Length)),
    // Permutations and order.
    (
        r"permutation of (?:all )?(?:the )?(?:integers |numbers )?(?:from |in the range |between )?[(\[]?#(?:, ?2|, ?1)?(?:,? \.\.\.,?| to| through| and|,) #[)\]]?",
        PermutationOfRange,
    ),
    (r"(?:permutation|anagram|rearrangement) of #", PermutationOf),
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
        r"(?:pairwise )?(?:distinct|unique|different)(?: from (?:each other|one another))?|(?:no|not contain(?: any)?) duplicates?|(?:서로|모두) 다[르른]\S*|중복되\S* 않\S*",
        Is(Property::Distinct),
    ),
    (r"(?:valid )?(?:binary search tree|BST)", Is(Property::Bst)),
    // Bounds.
    (
        r"(?:in|within) the (?:inclusive )?range(?: of)? \[#, ?#\]|(?:between|in) \[#, ?#\]",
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
    (r"#부터 #(?:까지의?| 사이의?)", Between(Each)),
    (r"non-?negative|음이 아닌 정수\S*|(?:자연수|양의 정수) 또는 0\S*", From(Each, 0)),
    (r"positive|자연수\S*|양의 정수\S*", From(Each, 1)),
    // Divisibility and choices.
    (r"even|짝수\S*", Parity(0)),
    (r"odd|홀수\S*", Parity(1)),
    (r"(?:divisible by|multiples? of) #|#의 배수\S*", MultipleOf),
    (r"true or false", Nothing),
    (r"equal to #", Exactly(Each)),
];

/// The characters that words name.
pub const ALPHABETS: &[(&str, &str)] = &[
    (
        r"(?:both )?(?:lower|upper)[ -]?(?:case)?(?: English)?(?: letters?)? (?:and/or|and|or) (?:lower|upper)[ -]?case|대소문자|(?:소문자|대문자)(?:와|,| 또는) (?:알파벳 )?(?:대문자|소문자)",
        "a-zA-Z",
    ),
    (r"lower[ -]?case|small (?:English|Latin)|소문자", "a-z"),
    (r"upper[ -]?case|capital|대문자", "A-Z"),
    (r"(?:English|Latin) (?:letters?|alphabets?)", "a-zA-Z"),
    (r"printable ASCII", " -~"),
    (r"binary|0과 1", "01"),
    (r"digits?(?: \(?(?:from )?'?0'? ?(?:-|to|through) ?'?9'?\)?)?|숫자로", "0-9"),
    (r"(?:white ?)?spaces?\b|공백(?:으로만|만으로|으로 이루)", " "),
];

/// Words that add nothing to a subject or to what is said of it.
pub const FILLER: &str = "a an the all each every both of in and or only just is are be will it that \
    either one also with consist consists consisting contain contains containing composed made \
    formed has have following string strings character characters letter letters english latin \
    alphabet alphabets alphabetic integer integers number numbers value values element elements \
    array arrays list sequence pair pairs point points word words symbol symbols given input \
    inclusive guaranteed to such valid 0-indexed 1-indexed exclusively entirely solely";

/// Words before a subject that speak of its items.
pub const ITEMS: &str = r"(?:elements?|values?|integers?|numbers?|characters?) (?:of|in)\b";

/// Sentences that allow something, or repeat what the types say.
pub const HARMLESS: &str = r"(?ix)
      ^(?:all|every|each)\ [\w\ ]*(?:is|are)\ (?:an\ )?integers?(?:\ values)?$
    | ^(?:the\ )?input\ (?:values\ are|consists\ of)\ (?:all\ )?integers$
    | ^(?:[^<>=]{1,60}\ )?(?:is|are)\ (?:all\ |both\ )?(?:an\ )?integers?$
    | ^there\ (?:may|can|could)\ be\ (?:multiple|duplicate|repeated|self)
    | (?:may|can|might)\ (?:contain|have)\ (?:duplicate|leading|repeated) | not\ necessarily
    | may\ not\ fit | ^\}$ | answers?\ within | will\ be\ (?:considered\ )?accepted | ^\.spoiler | ^\.?[\w-]+\ ?\{.*\}$
    | ^(?:the\ )?input\ is\ given\ from\ standard\ input | following\ format:?$
    | ^입력\S*\ (?:\S+\ )*(?:모든\ )?(?:수|값)\S*\ (?:모두\ )?정수\S*$";

/// Openings that leave a sentence's meaning as it is.
pub const PREAMBLE: &str = r"(?ix)^(?:
      it(?:\ is|'s)\ guaranteed\ that | you\ (?:may|can)\ assume(?:\ that)? | note\ that | here,
    | the\ (?:input|test\ ?cases?)\ (?:is|are|will\ be)\ generated\ (?:such|so)\ that
)\ ?";

/// What a sentence may say about a graph. It is modelled when the edges can be found.
pub const GRAPHS: &[(&str, GraphFact)] = &[
    (
        r"^(?:the )?(?:given |input )?(?:graph|edges\d?|input|roads)(?: given)? (?:is|represents?|forms?|is guaranteed to be|will form) an? (?:valid )?(?:undirected )?tree$",
        GraphFact::Tree,
    ),
    (
        r"^(?:the )?(?:given |input )?graph is (?:guaranteed to be )?(?:a )?(?:DAG|(?:directed (?:and )?)?acyclic(?: graph)?)$",
        GraphFact::Dag,
    ),
    (
        r"^(?:the )?(?:given |input )?graph is (?:simple and connected|connected and simple|a simple connected(?: undirected)? graph)$",
        GraphFact::SimpleConnected,
    ),
    (
        r"^(?:the )?(?:given |input )?graph is (?:a )?simple(?: (?:un)?directed)?(?: graph)?$|^(?:there are|(?:the )?(?:given )?graph (?:has|contains|does not (?:have|contain))) (?:no )?(?:self-?loops (?:or|and|and no) (?:repeated|duplicate|multiple|parallel|multi)[ -]edges|(?:repeated|duplicate|multiple|parallel|multi)[ -]edges (?:or|and|and no) self-?loops)$",
        GraphFact::Simple,
    ),
    (
        r"^there (?:are|is|will be) no (?:repeated|duplicate|multiple|parallel) (?:edges|roads|connections)(?: between .*)?$|^(?:there is|each pair of \w+ (?:has|is connected by)) at most one (?:edge|road)\b.*$",
        GraphFact::NoRepeats,
    ),
    (
        r"^(?:the )?(?:given |input )?graph is connected$|^(?:one can|it is possible to) (?:travel|get|go|reach) (?:between|from) (?:any|every) .*$|^(?:any|every|each) .* can (?:be reached from|(?:directly or indirectly )?reach) (?:each|every|any|an) ?other\b.*$",
        GraphFact::Connected,
    ),
];

/// In a problem's story, the sign of a promise about the input.
pub const PROMISE: &str = r"(?ix)
      guarantee | (?:may|can)\ assume | \bassume\ that | (?:generated|designed|chosen)\ (?:such|so|in\ (?:a|such))
    | exactly\ one\ (?:\w+\ )?(?:solution|answer) | (?:answer|solution)\ (?:always\ exists|is\ unique)
    | fits?\ (?:in|into|inside|within)\ an?\ (?:signed\ )?\d\d | (?:always|will\ be)\ (?:a\ )?valid
    | there\ (?:is|will\ be|exists)\ (?:always|exactly\ one)\b | will\ (?:always|never)\ be\ given
    | 보장 | 가정(?:해도|한다|하자) | 주어지지\ 않 | 경우만\ (?:입력|주어) | 경우는\ (?:없|입력) | 항상\ .*(?:존재|가능|주어)
    | 반드시\ (?:존재|주어) | 정렬(?:되어|된) | (?:서로|모두)\ 다르(?:다|며|고)";

/// Where an input is described, qualities that restrict it.
pub const QUALITIES: &[(&str, Quality)] = &[
    (
        r"\b(?:strictly (?:in|de)creasing|sorted|non-?(?:de|in)creasing|ascending order)",
        Quality::Sorted,
    ),
    (r"\b(?:distinct|unique|without duplicates|no duplicates)\b", Quality::Distinct),
    (r"\bpermutation\b", Quality::Permutation),
    (r"\bbinary search tree|\bBST\b", Quality::Bst),
    (r"\bbinary (?:string|array|matrix|grid)", Quality::Binary),
    (r"\b(?:same|equal) (?:length|size)", Quality::SameLength),
    (
        r"\b(?:undirected|rooted|weighted|given a|is a|form a|forms a) tree\b",
        Quality::Graph(GraphFact::Tree),
    ),
    (r"\bacyclic|\bDAG\b", Quality::Graph(GraphFact::Dag)),
    (r"\bconnected(?:,? \w+)* graph|graph is connected", Quality::Graph(GraphFact::Connected)),
    (r"\bsimple(?:,? \w+)* graph", Quality::Graph(GraphFact::Simple)),
    (
        r"\b(?:non-?overlapping|disjoint|rotated|palindromic|balanced|well-formed|valid \w+|(?:perfect|complete|full) binary|no leading zero|without leading zero|exactly (?:one|two|once|twice)|appears? (?:once|twice)|mountain array|prime|(?:subset|subsequence|substring|prefix) of)",
        Quality::Other,
    ),
];

/// In an input section, what is left of a sentence restricts the input if it has one of these.
pub const RESTRICTION: &str = r"(?ix)
      [<>] | != | \d | guarant | distinct | unique | differ | sorted | order\b | exactly | at\ (?:least|most) | permutation
    | \bno\b | \bnot\b | never | always | \bonly\b | \btree\b | connected | terminat | until | end\ of\ (?:file|input)
    | valid | \beither\b | one\ of\ the | less | greater | exceed | prime | \beven\b | \bodd\b
    | 다르 | 다른\ [^한] | 중복 | 항상 | 보장 | 존재 | 없[다으고습는] | 않 | 차순 | 정렬 | 배수 | 순열 | 트리 | 연결되 | 이상 | 이하 | 미만
    | 최대 | 최소 | 적어도 | 반드시 | 만\ (?:주어|입력|있) | 로만 | 하나이 | 중\ 하나 | 한\ 번 | 유일 | 끝 | 소수 | 홀수 | 짝수 | 자리 | 보다 | 증가 | 감소 | 같[다은고아]
    | 안\ 된 | 자연수 | 양의 | 음이 | 글자 | 하나로 | 소문자 | 대문자 | 길이가\ [A-Za-z]";

/// Words that count lines or values, or stood around a formula, and so restrict nothing more.
pub const COUNTING: &str = r"(?ix)
      [\w+-]+\ ?번?째 | [\w+-]+\ ?개의? | [\w+-]+\ ?줄 | [\w+-]+\ ?번\b | \bi\ ?번 | 같[이은]\ (?:주어|형식|형태) | 다음과\ 같\S*
    | [\w+-]+-?(?:th|st|nd|rd)\b | \d+\ (?:lines|integers|numbers|space-separated) | (?:in\ )?(?:this|that|the\ following)\ order
    | (?:one|the)\ only\ line | only\ line | [A-Za-z]\w*(?:\[[^\]]*\])+ | \b[A-Za-z]\d\b | 수도\ 있\S* | 제\d | \d차
    | (?:항상|반드시)\s+(?:이다|[을를]\ 만족)";

/// Where a description moves on to another line of the input.
pub const NEXT_LINE: &str = r"(?ix)
      (?:첫|[둘셋넷]째|다섯째|여섯째|[두세네]\ ?번째|다음|마지막|이후|이어서|이어지는)[^.,()]{0,24}?줄(?:부터[^.,()]{0,24}?줄)?
    | [\w+-]+\ ?개의?\ 줄 | \b[A-Za-z](?:[-+]1)?\ ?줄에
    | (?:first|second|third|fourth|last|next|following|only|single)\ (?:[\w+\ -]{1,9}\ )?lines?
    | then\ (?:follow\ )?[\w+-]+\ lines";

/// The input has some number of lines or tests.
pub const UNCOUNTED: &str = r"(?i)여러 (?:개의 )?(?:테스트|줄)|각 (?:테스트|줄)|EOF|end of (?:file|input)|each (?:line|test)|(?:several|multiple) (?:test|lines)";
