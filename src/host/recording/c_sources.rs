//! What a C program was compiled from, as a recording of version 2 stores it.

use super::wire::{Malformed, Reader, Writer};
use crate::source::{CInputs, COptions, Source, Transcript};

pub fn write(inputs: &CInputs, out: &mut Writer) {
    let COptions { further_files, defines, include_folders } = &inputs.options;
    out.bytes(&inputs.main.name);
    out.bytes(&inputs.main.bytes);
    for list in [further_files, defines, include_folders] {
        out.list(list.iter(), Writer::bytes);
    }
    write_transcript(&inputs.own_files, out);
    write_transcript(&inputs.library, out);
}

pub fn read(reader: &mut Reader) -> Result<CInputs, Malformed> {
    let main = Source { name: reader.text()?, bytes: reader.bytes()?.into() };
    let mut texts = || reader.list(Reader::text);
    let options =
        COptions { further_files: texts()?, defines: texts()?, include_folders: texts()? };
    let (own_files, library) = (read_transcript(reader)?, read_transcript(reader)?);
    Ok(CInputs { main, options, own_files, library })
}

fn write_transcript(transcript: &Transcript, out: &mut Writer) {
    out.list(transcript.files.iter(), |out, (name, bytes)| {
        out.bytes(name);
        out.bytes(bytes);
    });
    out.list(transcript.found.iter(), |out, ((from, path), name)| {
        out.bytes(from);
        out.bytes(path);
        out.bytes(name);
    });
}

fn read_transcript(reader: &mut Reader) -> Result<Transcript, Malformed> {
    let files = reader.list(|reader| Ok((reader.text()?, reader.bytes()?.into())))?;
    let found = reader.list(|reader| Ok(((reader.text()?, reader.text()?), reader.text()?)))?;
    Ok(Transcript { files: files.into_iter().collect(), found: found.into_iter().collect() })
}
