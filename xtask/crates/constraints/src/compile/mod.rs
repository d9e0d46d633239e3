//! From a file's lines to the model.
//!
//! First the signature or the layout gives the variables (`forms`, `layout`), whose types may
//! depend on other lines (`hints`). Then `statements` hands each line to the module that adds its
//! relations (`terms`), its choices (`choices`) or its rule (`properties`, `pattern`). All of them
//! add to one `Compiler`.

mod choices;
mod compiler;
mod contents;
mod count;
pub mod file;
mod forms;
mod hints;
mod layout;
pub mod parameters;
mod paths;
mod pattern;
mod positions;
mod properties;
mod statements;
mod subject;
mod terms;
mod totals;
mod words;

use anyhow::{Result, anyhow};
use xtask_model::signature::Signature;

use self::choices::{share_choices, widen_guessed_alphabets};
use self::compiler::Compiler;
use self::contents::contents_of;
use self::file::{ANSWER, File, Guesses};
use self::forms::signature_format;
use self::layout::layout_blocks;
use self::positions::relate_to_positions;
use self::statements::add_statement;
use crate::error::{Error, ErrorKind};
use crate::model::{Form, Format, Kind, Model, Role, TOP};
use crate::syntax::{Set, Statement, Term};

/// `signature` is `None` in stdin style.
pub fn compile(
    file: &File,
    signature: Option<&Signature>,
    guesses: Guesses,
) -> Result<Model, Error> {
    let mut compiler = Compiler::new(file, guesses);
    compiler.model.format = input_format(&mut compiler, signature)
        .map_err(|why| Error::on_line(compiler.line, ErrorKind::Inapplicable, why))?;
    introduce_names(&mut compiler);

    // The lines that give alphabets go first, since other lines depend on them.
    let round_of = |statement: &Statement| match statement {
        Statement::In(_, Set::ValuesOf(_)) => 2,
        Statement::In(..) => 0,
        Statement::Matches(..) => 1,
        _ => 2,
    };
    for round in 0..=2 {
        for (line, statement) in file.statements_in_force(guesses) {
            if round_of(statement) == round {
                compiler.line = line;
                let added = add_statement(&mut compiler, statement);
                added.map_err(|why| Error::in_statement(line, ErrorKind::Inapplicable, why))?;
            }
        }
    }
    relate_to_positions(&mut compiler);
    share_choices(&mut compiler.model);
    widen_guessed_alphabets(&mut compiler);
    compiler.model.contents = contents_of(&compiler.model);
    Ok(compiler.model)
}

fn input_format(compiler: &mut Compiler, signature: Option<&Signature>) -> Result<Format> {
    match (signature, &compiler.file.layout) {
        (Some(signature), None) => Ok(signature_format(compiler, signature)),
        (None, Some((line, layout))) => {
            compiler.line = *line;
            Ok(Format::Layout(layout_blocks(compiler, &layout.entries, TOP)?))
        }
        (Some(_), Some((line, _))) => {
            compiler.line = *line;
            Err(anyhow!("a function's signature is its layout; delete `input:` and its lines"))
        }
        (None, None) => {
            compiler.line = 1;
            Err(anyhow!("start with `input:`, and the input's lines indented below"))
        }
    }
}

/// Gives a variable to each new name that `==` ties to a known one.
fn introduce_names(compiler: &mut Compiler) {
    let equalities = compiler.file.equalities();
    // The equalities run forward and then back, so that `m == n == grid.length` works from
    // either end.
    for &(line, ref terms) in equalities.iter().chain(equalities.iter().rev()) {
        let is_about_input = |term: &&Term| {
            matches!(term, Term::Calls(_))
                || term.paths().iter().any(|path| compiler.is_known(&path.name))
        };
        if !terms.iter().any(is_about_input) {
            continue;
        }
        compiler.line = line;
        for path in terms.iter().flat_map(|term| term.paths()).filter(|path| path.steps.is_empty())
        {
            let name = &path.name;
            if !compiler.is_known(name)
                && !compiler.file.is_index_letter(name, line)
                && name != ANSWER
            {
                let var = compiler.variable(name.clone(), TOP, Kind::Integer, Role::Introduced);
                compiler.declare(name, Form::Scalar(var));
            }
        }
    }
}
