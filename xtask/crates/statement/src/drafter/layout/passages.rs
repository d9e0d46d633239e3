//! What the prose of an input section says about each line of the input.

use regex_lite::Regex;
use xtask_constraints::syntax::Term;

use crate::drafter::reading::formula;
use crate::pattern::patterns;
use crate::text::{NAME, groups, is_korean};

/// A part of patterns: a count such as `N`, `2N` or `N - 1`.
const COUNT: &str = r"\b((?:[23] ?\*? ?)?[A-Za-z](?: ?[-+] ?(?:1|[A-Za-z]))?)\)? ?";

patterns! {
    /// Words with which a description moves on to another line of the input.
    NEXT_LINE, like "the next N lines":
        r"(?i)(?:첫|[둘셋넷]째|다섯째|여섯째|[두세네] ?번째|다음|마지막|이후|이어서|이어지는
            |[A-Za-z]\+[\w+]+ ?번?째)[^.,()]{0,24}?줄(?:부터[^.,()]{0,24}?줄)?
        |[\w+-]+ ?개의? 줄|\b[A-Za-z](?:[-+]1)? ?줄에|각 테스트 ?(?:케이스|데이터)는 한 줄
        |each (?:test )?case consists of (?:two|three|four|\d) (?:integers|numbers)
        |(?:first|second|third|fourth|last|next|following|only|single) (?:[\w+ -]{1,9} )?lines?
        |then (?:follow )?[\w+-]+ lines";
    NUMBERED_LINE, like "the second line": r"째 줄에|(?i:(?:first|second|third|fourth) line)";
    SEVERAL_LINES, like "N lines":
        r"부터|까지|줄씩|하나씩|개의? ?줄|각 줄|마다|테스트|lines|(?i:each|test|case)";
    ONE_WORD, like "x1": r"^\w+$";
    COUNT_OF_LINES, like "N - 1 lines":
        format!(r"{COUNT}(?:개의? (?:각 )?)?(?:줄(?:[^까]|$)|(?:input )?lines)");
    COUNT_OF_VALUES, like "2N distinct integers":
        format!(r"{COUNT}(?:개[의가씩] ?[^줄각 ]|(?:[\w-]+ ){{0,2}}(?:integers|numbers))");
    LEADING_FACTOR, like "2N": r"^(\d)\*?";
    /// The groups are the name, its subscripts, and a closing quote.
    POSSIBLE_NAME, like "then A[i]": r"(?:^|[^\w'`\x22])([A-Za-z]\w*)((?:\[[^\]]*\])*)(['`\x22]?)";
    AFTER_OTHER_THING, like "의 크기": r"^(?:의 (?:크기|길이)|\([a-z]\))";
    BEFORE_OTHER_THING, like "the size of ": r"(?:\b[a-z]\(|(?:length|size) of )$";
    AFTER_ARTICLE, like " string": r"^ (?:[a-z]{3}|\d|$)";
    AFTER_NAME, like " denotes": r"^ (?:and|denot|repr|indic|will)";
    NAME_IN_KOREAN, like "Ai": r"^(?:[A-Za-z](?:[ij]|\d\d?)?|[A-Z][KMN])$";
    NAME_IN_ENGLISH, like "x1": r"^[A-Za-z]\d{0,2}$";
    NAME_AFTER_DOTS, like "..., AN": r"\.\.\.[ ,]*(\w+)";
}

/// What is said about one line of the input, or one block of repeated lines.
#[derive(Default)]
pub struct Passage {
    /// The names that no earlier passage has.
    pub names: Vec<String>,
    /// The names that have a subscript.
    pub indexed: Vec<String>,
    /// The `names` that have a subscript or a bound, and so are surely values of the input.
    pub certain: Vec<String>,
    /// The `N` of "the next N lines".
    pub repeat: Option<Term>,
    /// The `N` of "N integers".
    pub list: Option<Term>,
    /// The passage names one line, as "the second line" does, and no further lines.
    pub is_one_line: bool,
    pub text: String,
}

/// The part of a sentence that lies in one passage.
pub struct Fragment {
    pub passage: usize,
    pub text: String,
}

/// The passages, and the fragments of each sentence. `statement` is all the text, for its formulas.
pub fn cut(sentences: &[String], statement: &str) -> (Vec<Passage>, Vec<Vec<Fragment>>) {
    let (mut passages, mut has_first_line) = (vec![Passage::default()], false);
    let context = Context::of(sentences, statement);
    let mut all_fragments = Vec::new();
    for sentence in sentences {
        let starts = NEXT_LINE.find_iter(sentence).map(|found| found.start());
        let (mut fragments, mut from) = (Vec::new(), 0);
        for end in starts.chain([sentence.len()]) {
            let text = &sentence[from..end];
            extend_last(&mut passages, text, &context);
            fragments.push(Fragment { passage: passages.len() - 1, text: text.into() });
            if end < sentence.len() {
                // What comes before the first line's description belongs with it.
                if has_first_line {
                    passages.push(Passage::default());
                }
                has_first_line = true;
            }
            from = end;
        }
        all_fragments.push(fragments);
    }
    for passage in &mut passages {
        passage.is_one_line =
            NUMBERED_LINE.is_match(&passage.text) && !SEVERAL_LINES.is_match(&passage.text);
    }
    (passages, all_fragments)
}

/// Adds the names and counts in `fragment` to the last passage.
fn extend_last(passages: &mut [Passage], fragment: &str, context: &Context) {
    let [earlier @ .., passage] = passages else { return };
    passage.text += fragment;
    for Name { name, is_indexed } in context.names_in(fragment) {
        if is_indexed {
            passage.indexed.push(name.clone());
        }
        let is_known = earlier.iter().chain([&*passage]).any(|known| known.names.contains(&name));
        if !is_known && ONE_WORD.is_match(&name) {
            if is_indexed || context.compared.contains(&name) {
                passage.certain.push(name.clone());
            }
            passage.names.push(name);
        }
    }
    if passage.repeat.is_none() {
        passage.repeat = count_in(fragment, &COUNT_OF_LINES);
    }
    if passage.list.is_none() {
        passage.list = count_in(fragment, &COUNT_OF_VALUES);
    }
}

fn count_in(fragment: &str, pattern: &Regex) -> Option<Term> {
    let count = groups(&pattern.captures(fragment)?).next()?.replace(' ', "");
    LEADING_FACTOR.replace(&count, "$1*").parse().ok()
}

struct Name {
    name: String,
    is_indexed: bool,
}

/// The facts about a statement that help to tell a name from an ordinary word.
struct Context {
    prose: String,
    /// The words in the statement's comparisons.
    compared: Vec<String>,
    is_korean: bool,
}

impl Context {
    fn of(sentences: &[String], statement: &str) -> Self {
        let prose = sentences.join(" ");
        let formulas = statement.lines().filter(|line| line.contains(['<', '>']));
        let chains = formulas.flat_map(|line| formula::CHAIN.find_iter(line));
        let words =
            chains.flat_map(|chain| NAME.find_iter(formula::without_next_clause(chain.as_str())));
        let mut compared: Vec<_> = words.map(|word| word.as_str().to_owned()).collect();
        compared.retain(|word| word != "min" && word != "max");
        Self { is_korean: is_korean(&prose), prose, compared }
    }

    fn names_in(&self, fragment: &str) -> Vec<Name> {
        let mut names = Vec::new();
        for found in POSSIBLE_NAME.captures_iter(fragment) {
            let (word, subscript) = (&found[1], &found[2]);
            let (Some(whole), Some(name)) = (found.get(0), found.get(1)) else { continue };
            let (before, after) = (&fragment[..name.start()], &fragment[whole.end()..]);
            // In "the size N of A" and "the function f(n)", `A` and `f` are not on this line.
            let is_other_thing =
                AFTER_OTHER_THING.is_match(after) || BEFORE_OTHER_THING.is_match(before);
            if found[3].is_empty()
                && !is_other_thing
                && !self.is_index(word)
                && self.is_name(word, subscript, after)
            {
                names.push(self.without_subscript(word, subscript));
            }
        }
        names
    }

    fn is_name(&self, word: &str, subscript: &str, after: &str) -> bool {
        let is_article = matches!(word, "a" | "A" | "I")
            && AFTER_ARTICLE.is_match(after)
            && !AFTER_NAME.is_match(after);
        if !self.is_korean && is_article {
            return false;
        }
        if !subscript.is_empty() || self.compared.iter().any(|known| known == word) {
            return true;
        }
        if self.is_korean {
            NAME_IN_KOREAN.is_match(word)
        } else {
            // A letter outside ASCII may follow, and then this is only the start of a word.
            NAME_IN_ENGLISH.is_match(word) && !after.starts_with(|next: char| next.is_alphabetic())
        }
    }

    fn is_index(&self, word: &str) -> bool {
        matches!(word, "i" | "j")
            && ["[i]", "i번", "i-th", "i 번"].iter().any(|sign| self.prose.contains(sign))
    }

    /// `A1, A2, ..., AN` and `Ai` are one list, and `x1` with `x2` are two numbers.
    fn without_subscript(&self, word: &str, subscript: &str) -> Name {
        let is_flattened = word.len() == 2 && subscript.is_empty();
        let stem = if is_flattened { &word[..1] } else { word };
        let mut after_dots = NAME_AFTER_DOTS.captures_iter(&self.prose);
        let is_list = self.prose.contains(&format!("{stem}[i]"))
            || after_dots.any(|found| found[1].starts_with(stem));
        if is_flattened && word.ends_with(['i', 'j'])
            || subscript.starts_with("[i")
            || is_list && (is_flattened || !subscript.is_empty())
        {
            return Name { name: stem.into(), is_indexed: true };
        }
        Name { name: format!("{word}{}", subscript.replace(['[', ']'], "")), is_indexed: false }
    }
}
