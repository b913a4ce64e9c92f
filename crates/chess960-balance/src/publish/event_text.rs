//! Recognising an event file, and reading its text.
//!
//! With the feature `import`, the file may also be compressed ("packed") or in another encoding.
//! Without that feature, it must be plain UTF-8, as this crate writes it. The two modules below
//! have the same functions, one for each case.

#[cfg(feature = "import")]
pub(crate) use any_encoding::{is_event_file, is_packed, read};
#[cfg(not(feature = "import"))]
pub(crate) use as_written::{is_event_file, is_packed, read};

#[cfg(feature = "import")]
mod any_encoding {
    use std::path::Path;

    pub(crate) use mbi_import::is_packed;

    use crate::base::error::Result;

    pub(crate) fn read(path: &Path) -> Result<String> {
        Ok(mbi_import::read_text(path)?)
    }

    pub(crate) fn is_event_file(path: &Path) -> bool {
        mbi_import::text_passes(path, |text| mbi_events::is_event(text))
    }
}

#[cfg(not(feature = "import"))]
mod as_written {
    use std::{fs, io::BufReader, path::Path};

    use crate::base::error::{Result, refusal};

    pub(crate) fn read(path: &Path) -> Result<String> {
        fs::read_to_string(path)
            .map_err(|cause| refusal!(Import, "cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn is_event_file(path: &Path) -> bool {
        // Only a regular file is read, because reading a pipe would consume its contents.
        path.is_file()
            && fs::File::open(path).is_ok_and(|file| mbi_events::is_event(BufReader::new(file)))
    }

    pub(crate) fn is_packed(_: &Path) -> bool {
        false
    }
}
