//! What a root and its problems borrow from archives: from a clone, or from a copied folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask_model::site::Site;

use crate::archive::{ARCHIVES, Archive, ArchiveFacts, Dialect, FixedInput, Metadata, copied_from};
use crate::{Helper, Problem, Root, files};

impl Root {
    /// The archive of a site's problems and its clone, if `.xtask.toml` sets one.
    pub fn clone_for(&self, site: &Site) -> Option<(&'static dyn Archive, &Path)> {
        self.clones.iter().find(|(archive, _)| archive.facts().site == site.prefix)
    }

    /// The folders of headers that the clones have.
    pub fn borrowed_headers(&self) -> Vec<PathBuf> {
        self.clones.iter().filter_map(|(archive, clone)| archive.headers(clone)).collect()
    }

    /// Each problem's id by its slug. This is slow: it reads every statement in the site's clone.
    pub fn ids_by_slug(&self, site: &Site) -> HashMap<String, String> {
        self.clone_for(site).map(|(archive, clone)| archive.ids_by_slug(clone)).unwrap_or_default()
    }

    /// The archive that a file is from, if the file is in a clone or came with a copied folder.
    fn archive_of(&self, path: &Path) -> Option<&'static dyn Archive> {
        if let Some((archive, _)) = self.clones.iter().find(|(_, clone)| path.starts_with(clone)) {
            return Some(archive);
        }
        let (name, folder) = (files::name(path), path.parent()?);
        let came_with_folder = |archive: &&dyn Archive| {
            archive.is_copied_file(&name) && archive.is_copied_folder(folder)
        };
        ARCHIVES.into_iter().find(came_with_folder)
    }

    pub fn is_borrowed(&self, path: &Path) -> bool {
        self.archive_of(path).is_some()
    }

    pub fn dialect_of(&self, path: &Path) -> Option<Dialect> {
        self.archive_of(path)?.dialect(path)
    }

    pub(crate) fn can_build(&self, path: &Path) -> bool {
        self.languages.of(path).is_some() || self.dialect_of(path) == Some(Dialect::C)
    }
}

impl Problem {
    /// The archive that covers the problem's site, whether or not there is a clone of it.
    pub fn archive(&self) -> Option<&'static ArchiveFacts> {
        let mut all = ARCHIVES.into_iter().map(Archive::facts);
        all.find(|facts| facts.site == self.site().prefix)
    }

    /// The problem's folder in the clone, if a clone is set and has this problem.
    pub fn folder_in_clone(&self) -> Option<PathBuf> {
        Some(self.in_clone()?.1)
    }

    pub(crate) fn in_clone(&self) -> Option<(&'static dyn Archive, PathBuf)> {
        let (archive, clone) = self.root.clone_for(self.site())?;
        Some((archive, archive.folder_of(clone, self.name.id())?))
    }

    /// The problem's own folder if that was copied from an archive, and then its folder in a clone.
    fn borrowed_folders(&self) -> impl Iterator<Item = (&'static dyn Archive, PathBuf)> {
        let own = copied_from(&self.folder()).map(|archive| (archive, self.folder()));
        own.into_iter().chain(self.in_clone())
    }

    pub fn borrows(&self) -> bool {
        self.borrowed_folders().next().is_some()
    }

    /// The file in the clone that has the problem's statement.
    pub fn borrowed_statement(&self) -> Option<PathBuf> {
        let (archive, folder) = self.in_clone()?;
        archive.statement(&folder)
    }

    /// The references that come from an archive, the fastest first.
    pub fn borrowed_references(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for (archive, folder) in self.borrowed_folders() {
            for path in archive.helpers(&folder, Helper::Reference) {
                let is_copied = paths.iter().any(|own| own.file_name() == path.file_name());
                if !is_copied && self.root.can_build(&path) {
                    paths.push(path);
                }
            }
        }
        paths.sort_by_key(|path| self.root.slowness(path));
        paths
    }

    /// The title, limits and flags that an archive gives for the problem.
    pub fn metadata(&self) -> Result<Option<Metadata>> {
        for (archive, folder) in self.borrowed_folders() {
            if let Some(metadata) = archive.metadata(&folder)? {
                return Ok(Some(metadata));
            }
        }
        Ok(None)
    }

    /// The inputs that an archive stores for the problem. Some may be among its cases as well.
    pub fn fixed_inputs(&self) -> Vec<FixedInput> {
        let mut inputs: Vec<FixedInput> = Vec::new();
        for (archive, folder) in self.borrowed_folders() {
            for fixed in archive.fixed_inputs(&folder) {
                let name = fixed.input.file_name();
                let is_copied = inputs.iter().any(|own| own.input.file_name() == name);
                if !is_copied && self.root.is_borrowed(&fixed.input) {
                    inputs.push(fixed);
                }
            }
        }
        inputs
    }

    /// The borrowed programs that take no argument, and print one input each.
    pub fn single_generators(&self) -> Vec<PathBuf> {
        for (archive, folder) in self.borrowed_folders() {
            let mut programs = archive.single_generators(&folder);
            programs.retain(|path| self.root.can_build(path));
            if !programs.is_empty() {
                return programs;
            }
        }
        Vec::new()
    }

    /// The borrowed programs that are not used, because this root does not know their language.
    pub fn passed_over(&self) -> Vec<PathBuf> {
        const OTHER_LANGUAGES: [&str; 4] = ["cs", "go", "js", "kt"];
        let Some((archive, folder)) = self.borrowed_folders().next() else { return Vec::new() };
        let mut programs = archive.helpers(&folder, Helper::Reference);
        programs.extend(archive.helpers(&folder, Helper::Generator));
        programs.extend(archive.single_generators(&folder));
        programs.retain(|path| {
            let extension = path.extension().unwrap_or_default();
            OTHER_LANGUAGES.iter().any(|other| extension == *other) && !self.root.can_build(path)
        });
        programs
    }
}
