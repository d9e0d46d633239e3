//! The words by which `assertion` tells what a sentence does. These are common words of English and
//! Korean, and not the phrases of any one promise.

use crate::pattern::patterns;

patterns! {
    /// Openings that only call for attention.
    pub OPENING, like "Keep in mind that":
        r"(?i)^(?:(?:(?:please )?(?:also )?
              (?:note|notice|remember|observe|recall|be aware|keep in mind)(?: also)?
              (?: that| ?\d?:|,)
            |(?:hint|important|힌트|노트|참고|주의) ?\d?:|here\b,?|also\b,?|but\b|and\b
            |(?:additionally|furthermore|moreover|however|besides|fortunately|in addition
                |for simplicity),
            |(?:in|for) (?:this (?:problem|task)
                |(?:all|every|each) (?:the )?(?:test ?cases?|tests?|inputs?)),?
            |(?:(?:you|we) (?:can |may )?(?:safely )?)?(?:assume|promise|be sure|trust|know)
              (?: that)?\b
            |for (?:each|all|every|any) (?:valid |index )?\w,|it (?:is known|holds) that|단,
            |참고로,?|또한,?|그리고|이 ?때,?|여기서,?|※|[(\[]) ?)+";
    /// The task, a condition, a definition, or what a player may do.
    pub TASK, like "return the sum":
        r"(?i)[?!]$|\b(?:if|whether|when|whenever|unless|otherwise|suppose|let|since)\b
        |\b(?:called|said to|defined?|considered|so that|for example|e\.g)\b
        |\b(?:should|return(?:s|ed)?|print(?:ed)?|output|find|determine|how many|wants?|needs?
            |task|goal)\b
        |\b(?:your|he|she|his|her)\b|in other words|[으다라하되이]면|면[ ,]|때|라고|출력|하시오
        |구하|하도록|려고|세요|보자|하자|예를|정의";
    /// Words for the steps of a process.
    pub PROCESS, like "after each operation":
        r"(?i)\b(?:while|then|after|until|because|initially|such that|operations?)\b";
    /// A clause that starts with a verb and its object. Group 1 is the word that may be the verb.
    pub COMMAND, like "Remove the first one":
        r"(?:^|, )([A-Za-z]+) (?:all|the|an?|each|every|it|them)\b";
    /// Words that `COMMAND` may find, and that are not verbs.
    pub NO_VERB, like "Among":
        r"(?i)^(?:all|both|not|only|half|and|but|or|in|on|of|at|for|from|to|with|within|among
          |between|across|over|throughout|where|which|whether|if|when|given|also|each)$";
    /// What a player does or what may happen, unless the clause is also `FIRM_LIMIT`.
    pub POSSIBILITY, like "you may swap": r"(?i)\b(?:you|we|can|may|might|could)\b|수도? 있";
    /// Words of `POSSIBILITY` that rule something out.
    pub FIRM_LIMIT, like "can only grow":
        r"(?i)\b(?:can|may) only\b|\bcan (?:never|not)\b
        |\b(?:you|we) (?:will|are) (?:never|not|always|only)\b|\bwe (?:only|never|always)\b";
    /// Words for what has to be so. They mark a rule of the game, unless the input is the subject.
    pub RULE, like "a move must end":
        r"(?i)\b(?:must|cannot|can't|can|may|allowed|ensure|will|solution|result)\b|야 (?:한|합)
        |[^는은인한른] 수는? 없";
    /// The clause tells what a name means, points elsewhere, waives a promise, or tells a story.
    pub ONLY_EXPLAINS, like "k denotes the size":
        r"(?i)\bis (?:an? \w+ )?(?:obtained|formed)|^an? (?:[\w-]+ ){1,6}is (?:an?|the|one)\b
        |\b(?:is|are) (?:the [^s]\S*[ ,]|numbered|labell?ed|described|as follows|[01]-indexed
            |shown|\w+ed by)
        |\b(?:means|meaning|denot\w+|represent\w*|indicat\w+|describ\w+|stands? for|respectively
            |matter|constant|necessarily|have to|such an?|no other)\b
        |\b(?:was|did)\b|\bthey [^ahnc]|\b(?:is|are) (?-i:[A-Z],)|\] = \[|:$|^\w+:
        |^the (?:\w+ of (?-i:an?)|other)\b|의미|나타[낸냅]|뜻[한합]
        |(?:다음|아래|그림|지문|예시|것)[과와] 같|필요[는가] 없|상관 ?없|구분하지
        |[었았였했졌](?:다|습니다)$";
    /// Words that rule something out.
    pub LIMIT, like "never zero":
        r"(?i)\b(?:no|not|none|nobody|nothing|nowhere|never|neither|cannot|without|always|only
            |exactly|at (?:least|most))\b
        |n't|!=|\w+est to \w+est|\b(?:is|are) the \w+est$
        |\b(?:distinct|unique|different|differs?|same|equal (?:length|size|number)s?|once|twice
            |(?:more|less|fewer) than(?: [^o]\w*| one| once))\b
        |\b(?:sorted|increasing|decreasing|ascending|descending|even|odd|prime|coprime|non-?zero
            |divisible|(?:multiples?|powers?) of)\b";
    /// Korean words that rule something out. They are in the predicate, which ends the sentence.
    pub KOREAN_LIMIT, like "0은 없다":
        r"(?:않|없|아니|아닙|다르|다릅|같|유일|차순|증가|감소|[홀짝]수|배수|소수|이상|이하|미만
            |뿐|서로소)\S*$
        |(?:가장|보다) [크큽작많적]\S+$|알려져 있\S*$
        |(?:항상|반드시|언제나|적어도|정확히|모두|최소|최대|오직|차순으로|순서로|이상|[만씩])[ ]
          (?:\S+ ){0,3}(?:있|존재|주어|등장|나[오온옵타]|포함|이루어|들어|\S+(?:이다|입니다))\S*$
        |(?:[^이] 아닌|않[는은]|없는|증가하는|감소하는|0이 아닌) [^,]*주어\S*$";
    /// Words that speak of every input, and not of one example.
    pub OF_EVERY_INPUT, like "in every test":
        r"(?i)\b(?:never|always|guarantee\w*|assume|promise|be sure|tests|test cases
            |(?:all|every|each|any|no|the) (?:test|input)s?|won't|will not|there will)\b
        |입력은|항상|언제나|보장|입력으로|경우는 없";
    /// The clause introduces the input, and may limit it in passing.
    pub GIVEN, like "You are given an array":
        r"(?i)^given\b|\b(?:are|is|also) given (?:an?|the|two|three|four|\w+s)\b
        |^(?:you|we) have (?:[^t]|t[wh])|주어(?:진다|집니다|질|졌을)$";
    /// Words that speak of all things of a kind.
    pub ALL_OF_A_KIND, like "No two runners tie":
        r"(?i)^(?:no|none|all|each|every|any|there|at|exactly)\b
        |\b(?:never|always|input|tests|order|\w+est to)\b
        |\b(?:is|are) (?:all |pairwise )?(?:distinct|different|unique|sorted)";
    pub KOREAN_ALL_OF_A_KIND, like "모든 학생은":
        r"^(?:모든|각|같은|어떤|어느) |(?:같은|두) \S+(?: \S+)?[은는이가] .*(?:없|않)\S*$|항상
        |적어도|경우[는가] 없";
    /// The signs of a sentence about one example.
    pub OF_ONE_EXAMPLE, like "so the sum is 4":
        r#"(?i)\["?\d|["=(]
        |\b(?:so|thus|therefore|hence|since|because|explanation|this|these|example|sample|now
            |already)\b
        |므로|따라서|예[제시]|때문"#;
}
