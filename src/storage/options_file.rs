//! The options as a TOML file that people can edit. A change rewrites one value, so their comments stay.

use std::io;
use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use crate::error::{Error, Source};
use crate::game::{Options, Page, Preference};
use crate::words;

const VERSION: &str = "1";
const MAX_BYTES: usize = 256 << 10;

/// A sound file, with the place of each value in it.
pub struct OptionsFile {
    pub options: Options,
    text: String,
    values: Vec<(Preference, Range<usize>)>,
    headers: Vec<(Page, usize)>,
}

impl OptionsFile {
    /// A file that is not there reads as one with every default.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let bytes = match super::read(path, MAX_BYTES) {
            Ok(bytes) if bytes.len() > MAX_BYTES => {
                return Err(Error::new(format!("{name} is above the limit of {} KB", MAX_BYTES >> 10)));
            }
            Ok(bytes) => bytes,
            Err(error) if path.exists() => return Err(Error::cannot("read", &name, &error)),
            Err(_) => whole(&Options::default()).into_bytes(),
        };
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        match text.find('\u{fffd}').filter(|_| is_malformed) {
            Some(start) => Err(Error::new("this is not text in UTF-8").at(Source::new(name, text).place(start..start))),
            None => Self::parse(&name, &text),
        }
    }

    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let source = Source::new(name, text);
        let document = DeTable::parse(text)
            .map_err(|error| Error::new(error.message()).at(source.place(error.span().unwrap_or_default())))?;
        if let Some(format) = document.get_ref().get("format").filter(|format| text[format.span()] != *VERSION) {
            let message =
                format!("the file is in format {}, and this release reads format {VERSION}", &text[format.span()]);
            return Err(Error::new(message).at(source.place(format.span())));
        }
        let mut file =
            Self { options: Options::default(), text: text.to_owned(), values: Vec::new(), headers: Vec::new() };
        for (key, table) in document.get_ref().iter().filter(|(key, _)| key.get_ref() != "format") {
            let page = Page::ALL.into_iter().find(|page| page.key() == key.get_ref());
            let (Some(page), DeValue::Table(entries)) = (page, table.get_ref()) else {
                let error = Error::new(format!("`{}` is not a table of options", key.get_ref()));
                let tables = words::list(Page::ALL.map(|page| format!("[{}]", page.key())), "and");
                return Err(error.with_help(format!("the tables are {tables}")).at(source.place(key.span())));
            };
            file.headers.push((page, key.span().end));
            for (key, value) in entries {
                let preference = Preference::named(&format!("{}.{}", page.key(), key.get_ref()))
                    .map_err(|error| error.at(source.place(key.span())))?;
                let choice = preference.choice_named(value.get_ref().as_str().unwrap_or(&text[value.span()]));
                file.options.set(preference, choice.map_err(|error| error.at(source.place(value.span())))?);
                file.values.push((preference, value.span()));
            }
        }
        Ok(file)
    }

    /// Writes these preferences, and leaves the rest as the file has them, which another game may have set.
    pub fn write(mut self, path: &Path, options: &Options, changed: &[Preference]) -> io::Result<()> {
        for &preference in changed {
            self.options.set(preference, options.choice(preference));
            let (page, mut text) = (preference.page(), self.text.clone());
            let value = self.values.iter().find(|(known, _)| *known == preference);
            let header = self.headers.iter().find(|(known, _)| *known == page);
            match (value, header.and_then(|&(_, end)| Some(end + text[end..].find('\n')? + 1))) {
                (Some((_, span)), _) => text.replace_range(span.clone(), &written(preference, options)),
                (None, Some(start)) => text.insert_str(start, &assignment(preference, options)),
                (None, None) => text += &format!("\n[{}]\n{}", page.key(), assignment(preference, options)),
            }
            // A table that is written inline or with dotted keys cannot take a line, so then all is written anew.
            let edited = Self::parse("", &text).ok().filter(|edited| edited.options == self.options);
            self = edited.map_or_else(|| Self::parse("", &whole(&self.options)), Ok).map_err(io::Error::other)?;
        }
        super::make_folder_for(path)?;
        super::replace(path, &self.text)
    }
}

fn is_switch(preference: Preference) -> bool {
    preference.choices() == ["off", "on"]
}

fn written(preference: Preference, options: &Options) -> String {
    match options.text(preference) {
        _ if is_switch(preference) => options.is_on(preference).to_string(),
        number if number.parse::<u8>().is_ok() => number.to_owned(),
        word => format!("\"{word}\""),
    }
}

fn assignment(preference: Preference, options: &Options) -> String {
    let choices =
        if is_switch(preference) { String::new() } else { format!(" One of: {}.", preference.choices().join(", ")) };
    format!("# {}{choices}\n{} = {}\n", preference.about(), preference.short_key(), written(preference, options))
}

fn whole(options: &Options) -> String {
    let mut text = format!("# The options of anydoku's game.\nformat = {VERSION}\n");
    for page in Page::ALL {
        text += &format!("\n[{}]\n", page.key());
        text.extend(page.preferences().map(|preference| assignment(preference, options)));
    }
    text
}
