//! Length-prefixed messages, for the sockets between xtask, its launchers and its workers.

use std::io::{self, Read, Write};

/// Sends `parts` as one message, in one write: a second would cost a context switch.
pub fn write(mut socket: impl Write, parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let mut message = Vec::with_capacity(8 + length);
    message.extend((length as u64).to_le_bytes());
    for part in parts {
        message.extend_from_slice(part);
    }
    socket.write_all(&message)
}

pub fn read(mut socket: impl Read) -> io::Result<Vec<u8>> {
    let mut header = [0; 8];
    socket.read_exact(&mut header)?;
    let length = u64::from_le_bytes(header);
    // A corrupt length must not become a huge allocation.
    let mut message = Vec::with_capacity(length.min(1 << 20) as usize);
    if socket.take(length).read_to_end(&mut message)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(message)
}

/// Sends several messages as one, so that the far side can take them all before it answers.
pub fn write_batch(socket: impl Write, messages: &[impl AsRef<[u8]>]) -> io::Result<()> {
    let mut batch = Vec::new();
    for message in messages {
        write(&mut batch, &[message.as_ref()])?;
    }
    write(socket, &[&batch])
}

pub fn read_batch(socket: impl Read) -> io::Result<Vec<Vec<u8>>> {
    let batch = read(socket)?;
    let mut rest = batch.as_slice();
    let mut messages = Vec::new();
    while !rest.is_empty() {
        messages.push(read(&mut rest)?);
    }
    Ok(messages)
}
