//! Function style. The examples give the names and the shapes, so no starter code is needed.

use regex_lite::Captures;
use xtask_constraints::syntax::{Comparison, Path, Statement, Term};
use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Signature, Type};
use xtask_model::value::{Value, as_calls, parse_values};

use super::claims::{Claims, Meaning};
use super::lines;
use super::reading::{graph, story};
use super::sections::Sections;
use super::vocabulary::{Variable, Vocabulary};
use crate::regex;

/// `names` are those of the first example's arguments, where it has any.
pub fn draft(sections: &Sections, names: &[String], inputs: &[String]) -> Option<String> {
    let examples: Vec<_> = inputs.iter().filter_map(|input| parse_values(input).ok()).collect();
    let all_text = [sections.story.join("\n"), sections.constraints.join("\n")].join("\n");
    let is_design = names.is_empty() && as_calls(examples.first()?).is_some();
    let mut signature =
        if is_design { design(&examples, &all_text)? } else { untyped_signature(names) };
    signature.fill_in(&examples, false);
    let mut words = vocabulary(&mut signature, &examples, &all_text);
    let parts = parts(&all_text, &mut words);

    let mut claims = Claims::for_function(&signature, inputs);
    if examples.is_empty() || !claims.can_read_examples() {
        return None;
    }
    let mut pairs = Vec::new();
    for (path, names) in parts {
        pairs.extend(names.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
        claims.offer(Meaning::Stated(Statement::Parts(path, names)));
    }
    for sentence in &sections.constraints {
        if !names_known_parts(sentence, &claims) {
            story::read_constraint(sentence, &words, &mut claims);
        }
    }
    sizes_in_story(&sections.story.join(" ").replace('`', ""), &words, &mut claims);
    story::read(&sections.story, &words, &mut claims);
    graph::model(&mut claims, &pairs, &all_text);
    Some(claims.finish())
}

/// Parts that a constraint names were read with those of the story.
fn names_known_parts(sentence: &str, claims: &Claims) -> bool {
    let Some(found) = regex!(r"^(\w+)\[i\] ==? \[[\w, ]+\]\.?$").captures(sentence) else {
        return false;
    };
    claims.lines().any(|line| matches!(line, Statement::Parts(path, _) if path.name == found[1]))
}

/// A function with these parameters, whose types are still to be filled in from examples.
pub fn untyped_signature(names: &[String]) -> Signature {
    Signature::Function(function("", names))
}

fn function(name: &str, parameters: &[String]) -> Function {
    let parameter =
        |name: &String| Parameter { name: name.clone(), ty: Type::Any, passing: Passing::Owned };
    Function {
        name: name.into(),
        parameters: parameters.iter().map(parameter).collect(),
        returns: Type::Unit,
    }
}

/// The story declares each method, as in `void put(int key, int value)`.
fn design(examples: &[Vec<Value>], story: &str) -> Option<Signature> {
    let mut functions: Vec<Function> = Vec::new();
    for (names, arguments) in examples.iter().filter_map(|example| as_calls(example)) {
        for (name, arguments) in names.into_iter().zip(arguments) {
            if functions.iter().all(|known| known.name != name) {
                let count = arguments.iter().filter(|argument| **argument != Value::Null).count();
                functions.push(function(name, &declared_parameters(name, count, story)?));
            }
        }
    }
    let mut functions = functions.into_iter();
    let constructor = functions.next()?;
    let methods = functions
        .map(|function| Method { name: function.name.clone(), function: Ok(function) })
        .collect();
    Some(Signature::Design(Design { class: constructor.name.clone(), constructor, methods }))
}

fn declared_parameters(method: &str, count: usize, story: &str) -> Option<Vec<String>> {
    if count == 0 {
        return Some(Vec::new());
    }
    let last_word = |parameter: &str| {
        Some(regex!(r"([A-Za-z]\w*)(?:\[\])*\s*$").captures(parameter)?[1].to_owned())
    };
    let names = |found: Captures| -> Vec<_> { found[2].split(',').filter_map(last_word).collect() };
    let declarations =
        regex!(r"(\w+) ?\(([^()]*)\)").captures_iter(story).filter(|found| &found[1] == method);
    declarations.map(names).find(|names| names.len() == count)
}

fn dimensions(ty: &Type) -> usize {
    match ty {
        Type::Vec(item) => 1 + dimensions(item),
        _ => 0,
    }
}

/// Also settles which lists are trees, and which strings are characters.
fn vocabulary(signature: &mut Signature, examples: &[Vec<Value>], text: &str) -> Vocabulary {
    let mut words = Vocabulary::default();
    if let Signature::Design(design) = &signature {
        words.methods = design.methods.iter().map(|method| method.name.clone()).collect();
    }
    let is_design = matches!(signature, Signature::Design(_));
    let speaks_of_nodes = regex!(r"(?i)node\.val|number of (?:the )?nodes").is_match(text);
    let has_fixed_rows = regex!(r"\]\.length ==? \d|\] ==? \[").is_match(text);
    let mut with_chars = signature.clone();
    with_chars.fill_in(examples, true);
    let with_chars = with_chars.functions_mut().flat_map(|function| function.parameters.clone());
    let parameters = signature.functions_mut().flat_map(|function| &mut function.parameters);
    for (position, (Parameter { name, ty, .. }, with_chars)) in
        parameters.zip(with_chars).enumerate()
    {
        let has_nodes =
            speaks_of_nodes && matches!(ty, Type::Vec(item) if matches!(**item, Type::Int { .. }));
        if has_nodes && regex!(r"^(?:head\w?|l\d|list\d?)$").is_match(name) {
            words.linked_lists.push(name.clone());
        } else if *ty == Type::Tree
            || has_nodes && regex!(r"(?i)root|tree|^[pqst]\d?$").is_match(name)
        {
            *ty = Type::Tree;
            words.trees.push(name.clone());
        }
        let dimensions = dimensions(ty);
        let own_length =
            format!("{name}{}.length", ["", "[i]", "[i][j]", "[i][j][k]"][dimensions.min(3)]);
        if !text.contains(&own_length) && *with_chars.ty.innermost() == Type::Char {
            *ty = with_chars.ty;
        }
        words.variables.push(Variable {
            name: name.clone(),
            dimensions: dimensions + usize::from(*ty == Type::Tree),
            is_text: matches!(ty.innermost(), Type::String | Type::Char),
            has_records: has_fixed_rows && (is_design || has_even_rows(examples, position)),
            repeats: is_design && dimensions == 0,
            ..Variable::default()
        });
    }
    let values: Vec<_> =
        words.trees.iter().chain(&words.linked_lists).map(|name| format!("{name}[i]")).collect();
    if !values.is_empty() {
        let spellings = ["Node.val", "node.val", "TreeNode.val", "ListNode.val", "node", "nodes"];
        words.synonyms.extend(spellings.map(|spelling| (spelling.into(), values.clone())));
    }
    words
}

/// Whether all the rows of an argument, in all the examples, are equally long.
fn has_even_rows(examples: &[Vec<Value>], position: usize) -> bool {
    let rows = examples.iter().filter_map(|example| example.get(position)?.as_list()).flatten();
    let widths: Vec<_> = rows.filter_map(|row| Some(row.as_list()?.len())).collect();
    widths.windows(2).all(|pair| pair[0] == pair[1])
}

/// Each `edges[i] = [ui, vi]`, with the names as the file will have them.
fn parts(text: &str, words: &mut Vocabulary) -> Vec<(Path, Vec<String>)> {
    let mut all: Vec<(Path, Vec<String>)> = Vec::new();
    let text = text.replace('`', "");
    for found in regex!(r"\b(\w+)(\[[ijk]\])? ==? [\[(](\w+(?:, ?\w+)+)[\])]").captures_iter(&text)
    {
        let has_index = found.get(2).is_some();
        let path =
            if has_index { Path::named(&found[1]).each("i") } else { Path::named(&found[1]) };
        let spellings: Vec<_> = found[3].split(',').map(str::trim).collect();
        let Some(&Variable { dimensions, is_text, .. }) = words.variable(&found[1]) else {
            continue;
        };
        let are_names = spellings.iter().all(|spelling| spelling.starts_with(char::is_alphabetic));
        if !are_names
            || dimensions != 1 + path.steps.len()
            || all.iter().any(|(known, _)| *known == path)
        {
            continue;
        }
        let have_subscripts = has_index
            && spellings
                .iter()
                .all(|spelling| spelling.len() > 1 && spelling.ends_with(['i', 'j', 'k']));
        let mut names = Vec::new();
        for spelling in spellings {
            let name = part_name(spelling, have_subscripts, words);
            // Two lists may use one name, and a bound on it is then on both.
            let is_free = words.variable(spelling).is_none();
            match words.synonyms.iter_mut().find(|(known, _)| known == spelling) {
                Some((_, paths)) => paths.push(name.clone()),
                None if is_free => words.synonyms.push((spelling.into(), vec![name.clone()])),
                None => {}
            }
            words.variables.push(Variable {
                name: name.clone(),
                repeats: has_index,
                is_text,
                ..Variable::default()
            });
            names.push(name);
        }
        all.push((path, names));
    }
    all
}

/// A name that nothing else has, without its subscript where that is possible.
fn part_name(spelling: &str, has_subscript: bool, words: &Vocabulary) -> String {
    let stem =
        if has_subscript { spelling[..spelling.len() - 1].trim_end_matches('_') } else { spelling };
    let is_free = words.variable(stem).is_none() && stem != "n" && stem != "m";
    let mut name = String::from(if is_free { stem } else { spelling });
    while words.variable(&name).is_some() {
        name.push('2');
    }
    name
}

/// The `n` of "an array of length n", and the `m` and `n` of "an m x n grid".
fn sizes_in_story(story: &str, words: &Vocabulary, claims: &mut Claims) {
    let mut sizes = Vec::new();
    let is_list =
        |name: &&str| words.variable(name).is_some_and(|list| list.dimensions > 0 || list.is_text);
    let of_length = regex!(
        r"((?:\w+,? ){1,5})(?:both |each |all )?(?:of|with) (?:the same |equal )?(?:length|size) ([nmk](?: [-+] 1)?)\b"
    );
    for found in of_length.captures_iter(story) {
        let names = found[1].split([' ', ',']).filter(is_list);
        sizes.extend(names.map(|name| (Path::named(name).length(), found[2].to_owned())));
    }
    for grid in &words.variables {
        let has_rows = grid.dimensions == 2 || grid.dimensions == 1 && grid.is_text;
        if !has_rows || grid.has_records {
            continue;
        }
        let (rows, columns) =
            (Path::named(&grid.name).length(), Path::named(&grid.name).each("i").length());
        let mut sized = regex!(r"\b(\w+) (?:x|\*) (\w+)\b((?: [\w-]+){1,6})").captures_iter(story);
        if let Some(found) = sized.find(|found| found[3].split(' ').any(|word| word == grid.name)) {
            sizes.extend([(rows, found[1].to_owned()), (columns, found[2].to_owned())]);
        } else if regex!(r"(?i)^(?:grid|mat|matrix|board|image|img|maze)\d?$").is_match(&grid.name)
        {
            sizes.push((columns, "columns".into()));
        }
    }
    for (path, size) in sizes {
        let fixes_it = |line: &Statement| {
            line.paths().contains(&&path)
                && lines::comparisons(line).iter().any(|(_, link, _)| *link == Comparison::Equal)
        };
        if !claims.lines().any(fixes_it)
            && let Ok(size) = size.parse()
        {
            claims.offer(Meaning::Stated(lines::all_equal(vec![Term::Path(path), size])));
        }
    }
}
