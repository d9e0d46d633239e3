//! Words that tell what kind of thing a sentence says. None of them gives a line.

/// Words that add nothing to a subject or to what is said of it.
pub const FILLER: &str = "a an the all each every both of in and or only just is are be will it that \
    either one also with consist consists consisting contain contains containing composed made \
    formed has have following string strings character characters letter letters english latin \
    alphabet alphabets alphabetic integer integers number numbers value values element elements \
    array arrays list sequence pair pairs point points word words symbol symbols given input \
    inclusive guaranteed to such 0-indexed 1-indexed exclusively entirely solely they which does \
    do must always";

/// What a quoted character may be called, as in "a period '.'".
pub const SYMBOL_NAMES: &str = r"(?i)\b(?:(?:square |curly |round |open |close )?(?:brackets?|parenthes[ie]s|braces)|periods?|dots?|slash(?:es)?|commas?|hyphens?|dash(?:es)?|underscores?|stars?|asterisks?|plus|minus|signs?|question marks?)\b";

/// Words before a subject that speak of its items.
pub const ITEMS: &str = r"(?:elements?|values?|integers?|numbers?|characters?) (?:of|in)\b";

/// Whole clauses that allow something, repeat what the types say, or are not about the input.
pub const HARMLESS: &str = r"(?ix)^(?:
      (?:all|every|each)(?:\ (?:the|of|in|given|input|inputs|values?|numbers?|coordinates))*(?:,?\ except\ (?:for\ )?\w+,?)?\ (?:is|are)\ (?:an\ )?integers?(?:\ values)?(?:,?\ except\ (?:for\ )?[\w\[\],\ ]+)?
    | (?:the\ )?input\ (?:values\ are|consists\ of)\ (?:all\ |only\ )?integers
    | (?:each\ of\ )?(?:[A-Za-z]\w?(?:\[[^\]]*\])*(?:,?\ and\ |,\ ?|\ )(?:\.\.\.,?\ ?)?)+(?:is|are)\ (?:all\ |both\ )?(?:an\ )?integers?
    | (?:there|[\w\[\]\ ]{1,30})\ (?:may|can|could|might)\ (?:be|contain|have)\ (?:multiple|duplicates?|repeated|self|leading|parallel|cycles)
        (?:[\ -](?:and|or|multiple|duplicate|repeated|parallel|self|loops|edges|values|elements|zeroe?s|cycles))*(?:\ between\ two\ \w+)?
    | [\w\[\]\ ]{1,30}\ (?:may|might|can)\ (?:be\ empty|not\ fit\ in.*)
    | [^,;]*answers?\ within\ .* | .*\ will\ be\ (?:considered\ )?accepted(?:\ as\ correct)? | \} | \.spoiler.* | \.?[\w-]+\ ?\{.*\}
    | (?:the\ )?input\ is\ given\ from\ standard\ input.* | .*(?:following\ (?:\w+\ )?(?:formats?|forms?|types?)|format\ below):?
    | (?:입력\S*\ )?(?:(?:주어지는|들어오는)\ )?(?:모든\ )?(?:입력|수|값|숫자)\S*\ (?:모두\ )?정수(?:이다|입니다|다|로\ 주어\S*)
    | (?:\w+(?:\[\w\])*(?:,\ ?|[와과]\ ))*\w+(?:\[\w\])*[은는]\ (?:모두\ )?정수(?:이다|입니다|다)
)$";

/// What a story assumes of its world, which is no promise about the input.
pub const RULE_OF_THE_GAME: &str = r"(?i)(?:infinite|unlimited|sufficient|enough) (?:\w+ )?(?:number|supply|amount)|surrounded by water|optimally|negligible";

/// What follows from the constraints, or only illustrates them.
pub const REMARK: &str = r"(?i)(?:can|could) (?:be )?(?:prove[dn]?|shown?)|constraints (?:of this problem )?guarantee|^for example|^//|증명|^예를 들어";

/// After this, a story lists conditions to test, which the input need not meet.
pub const CONDITIONS_FOLLOW: &str =
    r"(?i)following (?:\w+ )?conditions?|if and only if|(?:다음|아래)(?:과 같은|의)? 조건";

/// Openings that leave a sentence's meaning as it is.
pub const PREAMBLE: &str = r"(?ix)^(?:(?:
      it(?:\ is|'s)\ (?:also\ )?guaranteed\ that | you\ (?:may|can)\ assume(?:\ that)? | note(?:\ that|:) | (?:here|also|additionally|furthermore),
    | (?:the\ )?(?:input|test\ ?cases?|tests)\ (?:is|are|will\ be)\ (?:generated|designed)\ (?:such|so|in\ (?:such\ )?a\ way)\ that
    | (?:in|for)\ (?:a\ |each\ )?quer(?:y|ies)\ of\ (?:the\ [\w\ ]+\ types?|type\ \d), | 단,
)\ ?)+";

/// In a problem's story, the sign of a promise about the input.
pub const PROMISE: &str = r"(?ix)
      guarantee | (?:generated|designed|chosen)\ (?:such|so|in\ (?:a|such))\b
    | exactly\ one\ (?:\w+\ )?(?:solution|answer) | (?:answer|solution)\ (?:always\ exists|is\ unique)
    | fits?\ (?:in|into|inside|within)\ an?\ (?:signed\ )?\d\d | (?:always|will\ be)\ (?:a\ )?valid
    | there\ (?:is|will\ be|exists)\ always\b | will\ (?:always|never)\ be\ given
    | 보장 | 주어지지\ 않 | 경우만\ (?:입력|주어) | 경우는\ (?:없|입력) | 항상\ .*(?:존재|가능|주어)
    | 반드시\ (?:존재|주어) | 정렬(?:되어|된) | (?:서로|모두)\ 다(?:르(?:다|며|고)|릅)";

/// Of those signs, the ones that no explanation of an example would have.
pub const EXPLICIT_PROMISE: &str =
    r"(?i)guaranteed|generated|assume|always|never|보장|가정|항상|주어지지 않|경우만";

/// A note with this is about an example.
pub const EXAMPLE: &str =
    r"(?i)\b(?:example|sample)s?\b|\b(?:first|second|third|last|this) (?:test|case)|예[제시]";

/// These make a promise too, unless the sentence only defines a term or sets the task.
pub const WEAK_PROMISE: &str = r"(?ix)
      there\ (?:is|are|will\ be|exists)\ exactly\ (?:one|two)\b | (?:appears?|occurs?)\ (?:in\ \S+\ )?(?:exactly|only|at\ most|at\ least)?\ ?(?:once|twice)
    | contains?\ (?:each\ of\ )?[^.]{1,40}exactly\ once | (?:한\ ?[번개]|하나)씩만?\ (?:등장|나타|나온|존재|들어\ ?있)";

/// A sentence that defines a term, states a condition or sets the task.
pub const DEFINITION: &str = r"(?ix)
      \b(?:if|whether|when|called|said\ to|such\ that|so\ that|must|should|return|find|determine|print|count|how\ many|i\ <\ \w)\b
    | 하시오 | 구하 | 해야 | 하도록 | 려고 | [라다으]면 | 라고 | 출력 | 주세요";

/// "Assume" makes a promise in these words, even where the constraints are meant to be complete.
pub const ASSUMPTION: &str = r"(?i)\b(?:input|given|test|valid|exists?|unique|distinct|different|always|never|exactly|at least|at most|sorted)\b|항상|다르|없|않|존재|입력|주어";

/// That there is an answer, and nothing more.
pub const ANSWER_EXISTS: &str = r"(?ix)^(?:
      there\ (?:is|will\ be|exists|will\ always\ be|always\ exists)\ (?:always\ )?(?:at\ least\ one|an?)\ (?:valid\ |correct\ )?(?:answer|solution)(?:\ for\ the\ given\ input)?
    | (?:an?|the|at\ least\ one)\ (?:valid\ )?(?:answer|solution)\ (?:always\ |will\ always\ )?exists?
    | (?:항상\ )?(?:정?답|해)[이가은는]\ (?:항상\ |반드시\ )?존재(?:한다|합니다|하는\ (?:경우|입력)만\ .*)
)$";

/// In an input section, what is left of a sentence restricts the input if it has one of these.
pub const RESTRICTION: &str = r"(?ix)
      [<>] | != | \d | guarant | distinct | unique | differ | sorted | order\b | exactly | at\ (?:least|most) | permutation
    | \bno\b | \bnot\b | never | always | \bonly\b | \btree\b | connected | terminat | until | end\ of\ (?:file|input)
    | valid | \beither\b | one\ of\ the | less | greater | exceed | prime | \beven\b | \bodd\b | positive | negative | \bonce\b
    | 다[르릅] | 다른\ [^한] | 중복 | 항상 | 보장 | 존재 | 없[다으고습는] | 않 | 차순 | 정렬 | 배수 | 순열 | 트리 | 연결되 | 이상 | 이하 | 미만
    | 최대 | 최소 | 적어도 | 반드시 | 만\ (?:주어|입력|있) | 로만 | 하나이 | 중\ 하나 | 한\ 번 | 유일 | 끝 | 소수 | 홀수 | 짝수 | 자리 | 보다 | 증가 | 감소 | 같[다은고아습]
    | 안\ 된 | 자연수 | 양의 | 음이 | 글자 | 하나로 | 소문자 | 대문자 | 길이가\ [A-Za-z] | 한\ (?:마리|명|개|칸)\S*\ 있 | 동일 | 단조";

/// Words that count lines or values, or stood around a formula, and so restrict nothing more.
pub const COUNTING: &str = r"(?ix)
      [\w+-]+\ ?번?째 | [\w+-]+\ ?개[의가씩]? | [\w+-]+\ ?줄 | [\w+-]+\ ?번\b | \bi\ ?번 | 같[이은]\ (?:주어|형식|형태) | (?:다음과|아래와)\ 같\S*
    | [\w+-]+-?(?:th|st|nd|rd)\b | \d+\ (?:lines|integers|numbers|space-separated) | (?:in\ )?(?:this|that|the\ following)\ order
    | (?:one|the)\ only\ line | only\ (?:one\ )?(?:input\ )?line | [A-Za-z]\w*(?:\[[^\]]*\])+ | \b[A-Za-z]\d+\b | 수도\ 있\S* | 제\ ?\d | \d차 | \b10진
    | (?:항상|반드시)\s+(?:이다|[을를]\ 만족|정수) | \b[A-Z][a-z]{2,}\ \d\b | \d\ ?(?:명의|분마다|초마다|일마다) | (?:공백|빈\ ?칸)\ 하나로
    | (?:최대|최소)\ [가-힣]+\ +[A-Za-z] | 글자[로의]\ 이루어진 | 1번?부터\ \w번?까지 | 1,\ 2,(?:\ 3,)?\ \.\.\.,\ ?\w | 첫\ ?번째\ 글자";

/// In an input section, a sentence with this tells how the values are laid out.
pub const LAYOUT: &str = r"(?i)\b(?:lines?|format|follows?|following|separated|standard input|test ?cases?)\b|줄|주어|구분|형식|형태|테스트";

/// On Programmers, a sentence that explains a name or says what to return.
pub const EXPLANATION: &str = r"(?x)(?:(?:나타냅|의미합|뜻합|간주합|구분합)니다|(?:return|리턴|반환)\ ?(?:합니다|하세요|해\ ?주세요|하면\ 됩니다|해야\ 합니다))\.?$";

/// Where a description moves on to another line of the input.
pub const NEXT_LINE: &str = r"(?ix)
      (?:첫|[둘셋넷]째|다섯째|여섯째|[두세네]\ ?번째|다음|마지막|이후|이어서|이어지는|[A-Za-z]\+[\w+]+\ ?번?째)[^.,()]{0,24}?줄(?:부터[^.,()]{0,24}?줄)?
    | [\w+-]+\ ?개의?\ 줄 | \b[A-Za-z](?:[-+]1)?\ ?줄에
    | 각\ 테스트\ ?(?:케이스|데이터)는\ 한\ 줄 | each\ (?:test\ )?case\ consists\ of\ (?:two|three|four|\d)\ (?:integers|numbers)
    | (?:first|second|third|fourth|last|next|following|only|single)\ (?:[\w+\ -]{1,9}\ )?lines?
    | then\ (?:follow\ )?[\w+-]+\ lines";

/// The input has some number of lines or tests.
pub const UNCOUNTED: &str = r"(?i)여러 (?:개의 )?(?:테스트|줄)|입력은 여러 개|각 (?:테스트|줄)|each (?:input )?(?:line|test|case)|(?:several|multiple|one or more) (?:test|lines|cases)";

/// The input says how many.
pub const COUNTED: &str = r"(?i)(?:케이스|데이터)의 (?:개)?수|number of (?:test|cases|data)";

pub const END_OF_FILE: &str =
    r"(?i)\bEOF\b|end[ -]of[ -](?:the )?(?:file|input)|파일의? 끝|입력이 (?:끝날|없을) 때까지";

/// With a line that all the samples end with, this makes that line a sentinel.
pub const LAST_LINE: &str =
    r"(?i)마지막|종료|끝|terminat|\bends?\b|(?:last|final) (?:line|test|case)|until|\bstop";

/// A string of the input may hold spaces.
pub const SPACES: &str = r"(?i)(?:공백|띄어쓰기|빈 ?칸)(?:문자)?(?:\S*으로만? (?:이루|구성)|[,과와] |[을이] 포함|이 (?:있을|들어))|문장|sentence|(?:letters|digits|characters),? (?:and|or) spaces|(?:contain|include)s? spaces|line of text";

/// Digits side by side may be the cells of a row.
pub const DIGIT_ROWS: &str = r"(?i)붙어|(?:공백|빈 ?칸) ?없이|숫자로|지도|미로|맵|보드|행렬|격자|영상|문자열|grid|\bmap\b|maze|board|matrix|string|digits";

/// Values may be the numbers of vertices, cells or elements.
pub const POSITIONS: &str = r"(?i)정점|노드|번호|간선|좌표|위치|번째|구간|vertex|vertices|\bnodes?\b|\bedges?\b|numbered|index|indices|\brow\b|\bcell";

pub const CELLS: &str = r"(?i)격자|\b행|좌표|\brow\b|\bcell|grid";
