//! Finds where a source needs a file or a crate that will not be pasted with it.

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Item, UseTree};
use xtask_model::site::Site;

use super::syntax::{self, is_active};
use crate::Recipe;

const BUILT_IN_CRATES: [&str; 3] = ["std", "core", "alloc"];
const FILE_MACROS: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

/// Why a solution that needs another file or a crate does not compile, if `errors` are about that.
pub fn explain(Recipe { source, site, .. }: &Recipe, errors: &str) -> Option<String> {
    const SIGNS: [&str; 5] = ["E0432", "E0433", "E0463", "E0583", "couldn't read"];
    if source.folder().is_some() || !SIGNS.iter().any(|sign| errors.contains(sign)) {
        return None;
    }
    let items = syntax::active_items(&source.text, site).ok()?;
    let is_blamed = |(line, _): &(usize, String)| errors.contains(&format!("<anon>:{line}:"));
    let reasons = needs(&items, site, false).into_iter().filter(is_blamed);
    let lines: Vec<_> =
        reasons.map(|(line, reason)| format!("{}:{line}: {reason}", source.label())).collect();
    let why = "A solution is built alone, as the one file that is pasted into the judge.";
    if lines.is_empty() { None } else { Some(format!("{}\n{why}", lines.join("\n"))) }
}

/// Each line that needs another file or a crate, with the reason. A source that `builds` here
/// needs no crate, whatever its paths look like.
pub fn needs(items: &[Item], site: &Site, builds: bool) -> Vec<(usize, String)> {
    let mut finder = Finder { site, found: Vec::new(), imports: Vec::new(), own_names: Vec::new() };
    for item in items {
        finder.visit_item(item);
    }
    let Finder { mut found, imports, own_names, .. } = finder;
    if builds {
        return found;
    }
    // A path starts with a type, a keyword, a module, or else a crate.
    let is_crate = |name: &String| {
        name.starts_with(char::is_lowercase)
            && !own_names.contains(name)
            && !["crate", "self", "super"].iter().chain(&BUILT_IN_CRATES).any(|known| known == name)
    };
    let crates = imports.into_iter().filter(|(_, name)| is_crate(name));
    for (line, name) in crates {
        let offered = format!(", which {} offers but which is not available here", site.title);
        let offered = if site.offers_crate(&name) { &offered } else { "" };
        found.push((line, format!("it needs the crate `{name}`{offered}; use std alone")));
    }
    found
}

struct Finder<'a> {
    site: &'a Site,
    found: Vec<(usize, String)>,
    /// The line and first name of each import.
    imports: Vec<(usize, String)>,
    /// What an import may start with besides a crate.
    own_names: Vec<String>,
}

impl Finder<'_> {
    fn macro_named(&mut self, name: &proc_macro2::Ident) {
        if FILE_MACROS.iter().any(|known| name == known) {
            let reason = format!(
                "`{name}!` reads what only this machine has; write its content into the file"
            );
            self.found.push((name.span().start().line, reason));
        }
    }

    fn macros_in(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                (TokenTree::Group(group), _) => self.macros_in(group.stream()),
                (TokenTree::Ident(name), [TokenTree::Punct(mark), TokenTree::Group(_), ..])
                    if mark.as_char() == '!' =>
                {
                    self.macro_named(name);
                }
                _ => {}
            }
        }
    }
}

/// Visits a kind of node only where the judge compiles it.
macro_rules! visit_if_active {
    ($($visit:ident: $node:ty),*) => {$(
        fn $visit(&mut self, node: &'ast $node) {
            if is_active(node, self.site) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Finder<'_> {
    visit_if_active! {
        visit_item: Item,
        visit_impl_item: syn::ImplItem,
        visit_stmt: syn::Stmt,
        visit_arm: syn::Arm
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        if module.content.is_none() {
            let reason = format!(
                "`mod {};` needs another file; write the module into this one",
                module.ident
            );
            self.found.push((module.ident.span().start().line, reason));
        }
        self.own_names.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
    }

    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        self.imports.push((item.ident.span().start().line, item.ident.to_string()));
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        if let UseTree::Path(path) = &item.tree {
            self.imports.push((path.span().start().line, path.ident.to_string()));
            self.visit_use_tree(&path.tree);
        }
    }

    // `use std::io;` lets `use io::Read;` follow.
    fn visit_use_tree(&mut self, tree: &'ast UseTree) {
        match tree {
            UseTree::Path(syn::UsePath { ident, .. })
            | UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { rename: ident, .. }) => {
                self.own_names.push(ident.to_string())
            }
            _ => {}
        }
        visit::visit_use_tree(self, tree);
    }

    // Only the site's crates count here. Any other first name may come from a glob import.
    fn visit_path(&mut self, path: &'ast syn::Path) {
        if let Some(first) = path.segments.first()
            && path.segments.len() > 1
            && self.site.offers_crate(&first.ident.to_string())
        {
            self.imports.push((first.span().start().line, first.ident.to_string()));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        if let Some(last) = call.path.segments.last() {
            self.macro_named(&last.ident);
        }
        self.macros_in(call.tokens.clone());
        self.visit_path(&call.path);
    }
}
