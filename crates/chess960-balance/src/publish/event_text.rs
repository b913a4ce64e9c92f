//! The text of an event file.
//!
//! The feature `import` also reads an event that was packed, or saved in another encoding. Without
//! it, an event file must be as this crate wrote it.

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
        mbi_import::has_text(path, |text| mbi_events::is_event(text))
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
        // Looking into a pipe would use it up.
        path.is_file()
            && fs::File::open(path).is_ok_and(|file| mbi_events::is_event(BufReader::new(file)))
    }

    pub(crate) fn is_packed(_: &Path) -> bool {
        false
    }
}
