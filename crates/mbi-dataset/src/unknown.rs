//! The fields of a manifest that only a later release knows. They are carried through unread.

use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct UnknownFields(Vec<Field>);

#[derive(Debug, Clone, PartialEq)]
struct Field {
    /// The way from the top to the object that holds it.
    path: Vec<Step>,
    name: String,
    value: Value,
}

#[derive(Debug, Clone, PartialEq)]
enum Step {
    Member(String),
    /// An item of a list, told by the fields that we know, because its place may change.
    Item(Value),
}

impl UnknownFields {
    /// What `written` has that is missing from `understood`, the same JSON after a round trip.
    pub(crate) fn between(written: &Value, understood: &Value) -> Self {
        let mut fields = Self::default();
        fields.collect(written, understood, &[]);
        fields
    }

    fn collect(&mut self, written: &Value, understood: &Value, path: &[Step]) {
        let down = |step: Step| [path, &[step]].concat();
        match (written, understood) {
            (Value::Object(written), Value::Object(understood)) => {
                for (name, value) in written {
                    match understood.get(name) {
                        Some(known) => {
                            self.collect(value, known, &down(Step::Member(name.clone())))
                        }
                        None => self.0.push(Field {
                            path: path.into(),
                            name: name.clone(),
                            value: value.clone(),
                        }),
                    }
                }
            }
            (Value::Array(written), Value::Array(understood)) => {
                for item in written.iter().filter(|item| item.is_object()) {
                    if let Some(known) = understood.iter().find(|known| is_part_of(known, item)) {
                        self.collect(item, known, &down(Step::Item(known.clone())));
                    }
                }
            }
            _ => {}
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        for field in &other.0 {
            if !self.0.contains(field) {
                self.0.push(field.clone());
            }
        }
    }

    /// Puts each field back into its object, if that is still there.
    pub(crate) fn restore(&self, json: &mut Value) {
        for Field { path, name, value } in &self.0 {
            let holder = path.iter().try_fold(&mut *json, |outer, step| match step {
                Step::Member(name) => outer.get_mut(name),
                Step::Item(known) => {
                    outer.as_array_mut()?.iter_mut().find(|item| is_part_of(known, item))
                }
            });
            if let Some(Value::Object(members)) = holder {
                members.entry(name).or_insert_with(|| value.clone());
            }
        }
    }
}

fn is_part_of(part: &Value, whole: &Value) -> bool {
    match part {
        Value::Object(members) => members
            .iter()
            .all(|(name, member)| whole.get(name).is_some_and(|other| is_part_of(member, other))),
        _ => part == whole,
    }
}
