//! Function style. The examples give the names and the shapes, so no starter code is needed.

use regex_lite::Captures;
use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Signature, Type};
use xtask_model::value::{Value, as_calls, parse_values};

use super::sheet::Sheet;
use super::vocabulary::{Entry, Vocabulary};
use super::{Sections, graph, story};
use crate::regex;

/// `names` are those of the first example's arguments, where it has any.
pub fn draft(sections: &Sections, names: &[String], inputs: &[String]) -> Option<String> {
    let examples: Vec<_> = inputs.iter().filter_map(|input| parse_values(input).ok()).collect();
    let all_text = [sections.story.join("\n"), sections.constraints.join("\n")].join("\n");
    let mut signature = match as_calls(examples.first()?).filter(|_| names.is_empty()) {
        Some(_) => design(&examples, &all_text)?,
        None => untyped_signature(names),
    };
    signature.fill_in(&examples, false);
    let mut words = vocabulary(&mut signature, &examples, &all_text);
    let parts = parts(&all_text, &mut words);

    let mut sheet = Sheet::new(Some(&signature), inputs, String::new(), String::new());
    if !sheet.admits("") {
        return None;
    }
    let mut pairs = Vec::new();
    for (path, names) in parts {
        pairs.extend(names.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
        sheet.claim(None, vec![format!("{path} = [{}]", names.join(", "))], false);
    }
    for sentence in &sections.constraints {
        // Parts that are named here were read with those of the story.
        let named = regex!(r"^(\w+\[i\]) ==? \[[\w, ]+\]\.?$").captures(sentence);
        if !named.is_some_and(|it| {
            sheet.lines().any(|line| line.starts_with(&format!("{} = [", &it[1])))
        }) {
            story::offer(sentence, &words, &mut sheet);
        }
    }
    sizes_in_story(&sections.story.join(" ").replace('`', ""), &words, &mut sheet);
    story::read(&sections.story, &words, &mut sheet);
    graph::model(&mut sheet, &pairs, &all_text);
    Some(sheet.finish())
}

/// A function with these parameters, whose types are still to be filled in from examples.
pub fn untyped_signature(names: &[String]) -> Signature {
    Signature::Function(function("", names.iter().map(|name| (name.as_str(), Type::Any))))
}

fn function<'a>(name: &str, parameters: impl Iterator<Item = (&'a str, Type)>) -> Function {
    let parameter =
        |(name, ty): (&str, Type)| Parameter { name: name.into(), ty, passing: Passing::Owned };
    Function {
        name: name.into(),
        parameters: parameters.map(parameter).collect(),
        returns: Type::Unit,
    }
}

/// The story declares each method, as in `void put(int key, int value)`.
fn design(examples: &[Vec<Value>], story: &str) -> Option<Signature> {
    let mut called: Vec<(&str, &[Value])> = Vec::new();
    for (name, arguments) in
        examples.iter().filter_map(|it| as_calls(it)).flat_map(|(a, b)| a.into_iter().zip(b))
    {
        called.extend(called.iter().all(|(known, _)| *known != name).then_some((name, arguments)));
    }
    let declare = |&(name, arguments): &(&str, &[Value])| {
        let declarations =
            regex!(r"(\w+) ?\(([^()]*)\)").captures_iter(story).filter(|found| &found[1] == name);
        let names_of = |found: Captures| -> Vec<String> {
            let last_word = |part: &str| {
                Some(regex!(r"([A-Za-z]\w*)(?:\[\])*\s*$").captures(part)?[1].to_owned())
            };
            found[2].split(',').filter_map(last_word).collect()
        };
        let count = arguments.iter().filter(|it| **it != Value::Null).count();
        let names = declarations
            .map(names_of)
            .find(|names| names.len() == count)
            .or((count == 0).then(Vec::new))?;
        Some(function(name, names.iter().map(|name| (name.as_str(), Type::Any))))
    };
    let mut functions = called.iter().map(declare).collect::<Option<Vec<_>>>()?.into_iter();
    let constructor = functions.next()?;
    let methods = functions.map(|it| Method { name: it.name.clone(), function: Ok(it) }).collect();
    Some(Signature::Design(Design { class: constructor.name.clone(), constructor, methods }))
}

/// Also settles which lists are trees, and which strings are characters.
fn vocabulary(signature: &mut Signature, examples: &[Vec<Value>], text: &str) -> Vocabulary {
    let mut with_chars = signature.clone();
    with_chars.fill_in(examples, true);
    let (mut words, mut trees, mut lists) = (Vocabulary::default(), Vec::new(), Vec::new());
    if let Signature::Design(design) = &signature {
        words.synonyms.push((
            "the methods".into(),
            design.methods.iter().map(|it| it.name.clone()).collect(),
        ));
    }
    let is_function = matches!(signature, Signature::Function(_));
    let narrow: Vec<_> = with_chars.functions_mut().flat_map(|it| it.parameters.clone()).collect();
    let parameters = signature.functions_mut().flat_map(|function| &mut function.parameters);
    for (index, (Parameter { name, ty, .. }, narrow)) in parameters.zip(narrow).enumerate() {
        let is_numbers = matches!(ty, Type::Vec(item) if matches!(**item, Type::Int { .. }));
        let has_nodes =
            is_numbers && regex!(r"(?i)node\.val|number of (?:the )?nodes").is_match(text);
        if has_nodes && regex!(r"^(?:head\w?|l\d|list\d?)$").is_match(name) {
            lists.push(name.clone());
        } else if *ty == Type::Tree
            || has_nodes && regex!(r"(?i)root|tree|^[pqst]\d?$").is_match(name)
        {
            *ty = Type::Tree;
            trees.push(name.clone());
        }
        let dimensions = std::iter::successors(Some(&*ty), |ty| {
            if let Type::Vec(item) = ty { Some(item) } else { None }
        })
        .count()
            - 1;
        let own_length =
            format!("{name}{}.length", ["", "[i]", "[i][j]", "[i][j][k]"][dimensions.min(3)]);
        if !text.contains(&own_length) && *narrow.ty.innermost() == Type::Char {
            *ty = narrow.ty;
        }
        let rows = examples
            .iter()
            .filter(|_| is_function)
            .filter_map(|it| it.get(index)?.as_list())
            .flatten();
        let widths: Vec<_> = rows.filter_map(|row| Some(row.as_list()?.len())).collect();
        let is_fixed = regex!(r"\]\.length ==? \d|\] ==? \[").is_match(text);
        words.entries.push(Entry {
            name: name.clone(),
            dimensions: dimensions + usize::from(*ty == Type::Tree),
            is_text: matches!(ty.innermost(), Type::String | Type::Char),
            has_records: is_fixed && widths.iter().all(|width| *width == widths[0]),
            repeats: !is_function && dimensions == 0,
            ..Entry::default()
        });
    }
    let values: Vec<_> = trees.iter().chain(&lists).map(|name| format!("{name}[i]")).collect();
    if !values.is_empty() {
        let spellings = ["Node.val", "node.val", "TreeNode.val", "ListNode.val", "node", "nodes"];
        words.synonyms.extend(spellings.map(|spelling| (spelling.into(), values.clone())));
    }
    words.synonyms.extend([("the trees".into(), trees), ("the lists".into(), lists)]);
    words
}

/// Each `edges[i] = [ui, vi]`, with the names as the file will have them.
fn parts(text: &str, words: &mut Vocabulary) -> Vec<(String, Vec<String>)> {
    let mut all: Vec<(String, Vec<String>)> = Vec::new();
    let text = text.replace('`', "");
    for found in regex!(r"\b(\w+)(\[[ijk]\])? ==? [\[(](\w+(?:, ?\w+)+)[\])]").captures_iter(&text)
    {
        let (path, has_index) = (
            format!("{}{}", &found[1], found.get(2).map_or("", |_| "[i]")),
            found.get(2).is_some(),
        );
        let spellings: Vec<_> = found[3].split(',').map(str::trim).collect();
        let are_names = spellings.iter().all(|it| it.starts_with(char::is_alphabetic));
        let whole = words
            .entry(&found[1])
            .filter(|it| it.dimensions == 1 + usize::from(has_index))
            .cloned();
        let Some(whole) =
            whole.filter(|_| are_names && all.iter().all(|(known, _)| *known != path))
        else {
            continue;
        };
        let have_subscripts =
            has_index && spellings.iter().all(|it| it.len() > 1 && it.ends_with(['i', 'j', 'k']));
        let mut names = Vec::new();
        for spelling in spellings {
            let stem = if have_subscripts {
                spelling[..spelling.len() - 1].trim_end_matches('_')
            } else {
                spelling
            };
            let mut name = if words.entry(stem).is_none() && stem != "n" && stem != "m" {
                stem
            } else {
                spelling
            }
            .to_owned();
            while words.entry(&name).is_some() {
                name.push('2');
            }
            // Two lists may use one name, and a bound on it is then on both.
            let is_free = words.entry(spelling).is_none();
            match words.synonyms.iter_mut().find(|(known, _)| known == spelling) {
                Some((_, paths)) => paths.push(name.clone()),
                None if is_free => words.synonyms.push((spelling.into(), vec![name.clone()])),
                None => {}
            }
            words.entries.push(Entry {
                name: name.clone(),
                repeats: has_index,
                is_text: whole.is_text,
                ..Entry::default()
            });
            names.push(name);
        }
        all.push((path, names));
    }
    all
}

/// The `n` of "an array of length n", and the `m` and `n` of "an m x n grid".
fn sizes_in_story(story: &str, words: &Vocabulary, sheet: &mut Sheet) {
    let mut lines = Vec::new();
    let has_line = |sheet: &Sheet, path: &str| {
        sheet.lines().any(|line| line.contains("==") && line.contains(path))
    };
    let is_list = |name: &&str| words.entry(name).is_some_and(|it| it.dimensions > 0 || it.is_text);
    for found in regex!(r"((?:\w+,? ){1,5})(?:both |each |all )?(?:of|with) (?:the same |equal )?(?:length|size) ([nmk](?: [-+] 1)?)\b").captures_iter(story) {
        let names = found[1].split([' ', ',']).filter(is_list);
        lines.extend(names.map(|name| (format!("{name}.length"), found[2].to_owned())));
    }
    for grid in words.entries.iter().filter(|it| {
        it.dimensions == 2 - usize::from(it.is_text && it.dimensions == 1) && !it.has_records
    }) {
        let (rows, columns) = (format!("{}.length", grid.name), format!("{}[i].length", grid.name));
        let sized = regex!(r"\b(\w+) (?:x|\*) (\w+)\b((?: [\w-]+){1,6})")
            .captures_iter(story)
            .find(|it| it[3].split(' ').any(|word| word == grid.name));
        if let Some(found) = sized {
            lines.extend([(rows, found[1].to_owned()), (columns, found[2].to_owned())]);
        } else if regex!(r"(?i)^(?:grid|mat|matrix|board|image|img|maze)\d?$").is_match(&grid.name)
        {
            lines.push((columns, "columns".into()));
        }
    }
    for (path, size) in lines {
        if !has_line(sheet, &path) {
            sheet.claim(None, vec![format!("{path} == {size}")], false);
        }
    }
}
