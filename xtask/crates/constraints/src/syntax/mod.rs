//! Reads a file into statements. What their names mean is settled later.

pub mod layout;
pub mod term;
mod tokens;

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::term::{Path, Term, path, term};
use self::tokens::{Token, Tokens};

const MAX_FILE_SIZE: usize = 64 << 10;

pub struct File {
    /// With the line of `input:`.
    pub layout: Option<(usize, Vec<layout::Entry>)>,
    pub statements: Vec<(usize, Statement)>,
}

pub enum Statement {
    /// Groups of terms, with a comparison between each two.
    Chain(Vec<Vec<Term>>, Vec<Comparison>),
    Parts(Path, Vec<String>),
    In(Vec<Path>, Set),
    /// Each subject is one path, or several in brackets.
    Is(Vec<Vec<Path>>, Property),
}

impl Statement {
    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Chain(groups, _) => groups.iter().flatten().flat_map(Term::paths).collect(),
            Self::Parts(path, _) => vec![path],
            Self::In(paths, _) => paths.iter().collect(),
            Self::Is(subjects, _) => subjects.iter().flatten().collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

pub enum Set {
    Characters(Vec<char>),
    Numbers(Vec<i128>),
    Words(Vec<String>),
}

pub enum Property {
    Sorted { strictly: bool, descending: bool },
    Distinct,
    Bst,
    PermutationOfRange([Term; 2]),
    PermutationOf(Path),
    Graph(GraphKind, [Term; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum GraphKind {
    Simple,
    Connected,
    Tree,
    Dag,
}

fn too_large() -> anyhow::Error {
    anyhow!("a number is over 10^30; a longer one is a word of digits, as in `N in \"0-9\"`")
}

pub fn file(text: &str) -> Result<File> {
    ensure!(text.len() <= MAX_FILE_SIZE, "the file is over 64 KiB; shorten it");
    let says_nothing = |line: &str| line.is_empty() || line.starts_with(['#', '?']);
    let mut lines = (1..).zip(text.lines()).filter(|(_, it)| !says_nothing(it.trim())).peekable();
    let mut file = File { layout: None, statements: Vec::new() };
    while let Some((number, line)) = lines.next() {
        if line.trim() != "input:" {
            let statement = statement(line)
                .map_err(|why| anyhow!("line {number}: {why}; correct it, or put `?` before it"))?;
            file.statements.push((number, statement));
            continue;
        }
        let is_indented = |(_, line): &(usize, &str)| line.starts_with(char::is_whitespace);
        let body: Vec<_> = std::iter::from_fn(|| lines.next_if(is_indented)).collect();
        ensure!(file.layout.is_none(), "line {number}: there is a layout already; keep one");
        ensure!(!body.is_empty(), "line {number}: indent the input's lines under `input:`");
        file.layout = Some((number, layout::block(&body, 0)?));
    }
    Ok(file)
}

fn statement(line: &str) -> Result<Statement> {
    let tokens = &mut Tokens::of(line)?;
    let statement = if tokens.has("is") {
        let subjects = tokens.list(subject)?;
        tokens.expect("is")?;
        Statement::Is(subjects, property(tokens)?)
    } else if tokens.has("in") {
        let paths = tokens.list(path)?;
        tokens.expect("in")?;
        Statement::In(paths, set(tokens)?)
    } else if tokens.has("=") {
        let whole = path(tokens);
        let names_parts = whole.is_ok() && tokens.eat("=") && tokens.eat("[");
        ensure!(names_parts, "`=` names parts, as in `edges[i] = [u, v]`, and `==` compares");
        let parts = tokens.list(Tokens::name)?;
        tokens.expect("]")?;
        Statement::Parts(whole?, parts)
    } else {
        let is_grouped =
            |it: &[u8]| it[1] == b',' && it.iter().filter(|b| b.is_ascii_digit()).count() == 4;
        ensure!(!line.as_bytes().windows(5).any(is_grouped), "write numbers without commas");
        chain(tokens)?
    };
    tokens.end()?;
    Ok(statement)
}

fn chain(tokens: &mut Tokens) -> Result<Statement> {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    const SYMBOLS: [(&str, Comparison); 6] = [
        ("<", Less),
        ("<=", AtMost),
        ("==", Equal),
        ("!=", Unequal),
        (">=", AtLeast),
        (">", Greater),
    ];
    let (mut groups, mut links) = (vec![tokens.list(term)?], Vec::new());
    while let Some(&(_, link)) = SYMBOLS.iter().find(|(symbol, _)| tokens.eat(symbol)) {
        links.push(link);
        groups.push(tokens.list(term)?);
    }
    if links.is_empty() {
        return Err(tokens.expected("a comparison such as `<=`, or `in`, or `is`"));
    }
    Ok(Statement::Chain(groups, links))
}

fn subject(tokens: &mut Tokens) -> Result<Vec<Path>> {
    if !tokens.eat("(") {
        return Ok(vec![path(tokens)?]);
    }
    let paths = tokens.list(path)?;
    tokens.expect(")").map(|()| paths)
}

fn property(tokens: &mut Tokens) -> Result<Property> {
    let sorted = |strictly, descending| Property::Sorted { strictly, descending };
    let graph = |kind, tokens: &mut Tokens| {
        tokens.expect("on")?;
        Ok(Property::Graph(kind, ends(tokens)?))
    };
    Ok(match tokens.name().unwrap_or_default().as_str() {
        "sorted" => sorted(false, tokens.eat("downward")),
        "increasing" => sorted(true, false),
        "decreasing" => sorted(true, true),
        "distinct" => Property::Distinct,
        "bst" => Property::Bst,
        "permutation" if tokens.eat("of") => match tokens.has("..") {
            true => Property::PermutationOfRange(ends(tokens)?),
            false => Property::PermutationOf(path(tokens)?),
        },
        "tree" => return graph(GraphKind::Tree, tokens),
        "graph" => return graph(GraphKind::Simple, tokens),
        "dag" => return graph(GraphKind::Dag, tokens),
        "connected" if tokens.eat("graph") => return graph(GraphKind::Connected, tokens),
        _ => bail!(
            "after `is` comes `sorted`, `sorted downward`, `increasing`, `decreasing`, `distinct`, \
             `bst`, `permutation of`, or `tree`, `graph`, `connected graph` or `dag` with `on 1..n`"
        ),
    })
}

fn ends(tokens: &mut Tokens) -> Result<[Term; 2]> {
    let first = term(tokens)?;
    tokens.expect("..")?;
    Ok([first, term(tokens)?])
}

fn set(tokens: &mut Tokens) -> Result<Set> {
    let text = |tokens: &mut Tokens| match tokens.take() {
        Some(Token::Text(text)) => Ok(text),
        _ => bail!("after `in` come characters, as in \"a-z\", or a choice, as in {{0, 1}}"),
    };
    if !tokens.eat("{") {
        return characters(&text(tokens)?).map(Set::Characters);
    }
    let number = |tokens: &mut Tokens| match term(tokens.forget_operands())? {
        Term::Integer(integer) => Ok(integer),
        _ => bail!("a choice has only whole numbers, or only strings"),
    };
    let set = match tokens.peek() {
        Some(Token::Text(_)) => Set::Words(tokens.list(text)?),
        _ => Set::Numbers(tokens.list(number)?),
    };
    tokens.expect("}").map(|()| set)
}

fn characters(spelling: &str) -> Result<Vec<char>> {
    let spelled: Vec<_> = spelling.chars().collect();
    let (mut rest, mut characters) = (&spelled[..], Vec::new());
    while let Some(&first) = rest.first() {
        let (last, length) = if let [_, '-', last, ..] = rest { (*last, 3) } else { (first, 1) };
        ensure!(first <= last, "the range {first}-{last} is backwards; `-` itself goes at an end");
        characters.extend(first..=last);
        ensure!(characters.len() <= 1 << 17, "there are too many characters");
        rest = &rest[length..];
    }
    characters.first().context("there are no characters between the quotes")?;
    Ok(characters)
}
