//! Gives a program a stack of any size.
//!
//! Windows takes the size from the program's file, and one build runs under several limits. So what
//! runs is a copy with that one field of its header changed, as `editbin /STACK` would do it.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;
use std::process::Command;

/// Each thread reserves this too, and a 32-bit program has 2 GB of addresses in all.
const LARGEST_32_BIT_STACK: u64 = 256 << 20;

/// Runs a binary whose path fixes its content. A copy is kept in `scratch` for the next run.
pub fn binary_with_stack(binary: &Path, stack: u64, scratch: &Path) -> io::Result<Command> {
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((binary, stack));
    let copy = scratch.join(format!("program-{key:x}.exe"));
    if !copy.exists() {
        let mut image = fs::read(binary)?;
        set_stack(&mut image, stack).ok_or_else(|| io::Error::other("it is no Windows program"))?;
        fs::write(&copy, image)?;
    }
    let mut command = Command::new(copy);
    // A backtrace's line numbers are in a file beside the original.
    command.env("_NT_SYMBOL_PATH", binary.parent().unwrap_or(binary));
    Ok(command)
}

/// Sets `SizeOfStackReserve`. The offsets are those of Microsoft's "PE Format".
fn set_stack(image: &mut [u8], stack: u64) -> Option<()> {
    const SIGNATURE_POINTER: usize = 0x3c;
    const SIGNATURE_AND_FILE_HEADER: usize = 24;
    const STACK_RESERVE: usize = 72;
    let signature = u32::from_le_bytes(*image.get(SIGNATURE_POINTER..)?.first_chunk()?);
    let headers = image.get_mut(signature as usize..)?;
    if !headers.starts_with(b"PE\0\0") {
        return None;
    }
    let optional_header = headers.get_mut(SIGNATURE_AND_FILE_HEADER..)?;
    let magic = u16::from_le_bytes(*optional_header.first_chunk()?);
    let field = optional_header.get_mut(STACK_RESERVE..)?;
    match magic {
        0x10b => *field.first_chunk_mut()? = (stack.min(LARGEST_32_BIT_STACK) as u32).to_le_bytes(),
        0x20b => *field.first_chunk_mut()? = stack.to_le_bytes(),
        _ => return None,
    }
    Some(())
}
