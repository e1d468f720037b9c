#pragma once

#include "services/cache/query.h"
#include "services/core/async.h"
#include "services/core/commandline.h"

namespace tw {

class Site;

/// One input of an operation or a question. Both the command line and the window's form are built from these.
struct Parameter {
    enum class Type { Item, Items, Text, Texts, Choice, Flag, File, Secret, Time };

    /// "--long" for an option; anything else is a positional argument. A secret has no such name, since it is never on
    /// a command line.
    QString name;
    /// The description in the command line's help.
    QString help;
    /// The field's label in the form. With no label, the form has no such field. With %1 in it, the field offers only
    /// the selected items.
    QString label;
    /// The object name of the form's field.
    QString fieldName;
    /// Placeholder text for the form's field while it is empty.
    QString hint;
    /// The name of an option's value in the command line's help. "ID..." means that one option takes several values.
    QString valueName;
    /// An option is optional and a positional required, unless this says otherwise.
    std::optional<bool> required;
    /// The kinds of item that are accepted. If there are several, the command line takes the kind as its first
    /// argument.
    Kinds kinds;
    /// For a lineage node that must be of one kind, such as "datasource".
    QString lineageKind;
    /// If true, a LUID that is not in the cache is accepted without checking.
    bool acceptsAnyLuid = false;
    QList<Choice> choices;
    /// The form field's initial value: this text, or this column of the one selected item.
    QString initial;
    QString initialColumn;
    /// For a text that can be cleared: the flag that clears it, since an empty argument is refused.
    QString clearFlag;
    /// The filter for the file chooser: "CSV (*.csv)".
    QString fileFilter;
    /// Such as "-o".
    QString shortName;
    Type type = Type::Text;

    bool isOption() const { return name.startsWith('-') || type == Type::Secret; }
    bool isRequired() const { return required.value_or(!isOption()); }
    bool isAboutItems() const { return type == Type::Item || type == Type::Items; }
};

/// A typed handle for reading one parameter from `Inputs`.
template <typename T>
struct Input {
    QString name;

    /// Lets a handle be passed wherever a parameter's name is expected.
    operator QString() const { return name; }
};

/// An item, and the name or path that the user typed to choose it. `typed` is empty if they chose it by id or in a
/// table.
struct ChosenItem {
    Record item;
    QString typed;
    /// If the item comes from a saved list: its `versionOf` when the list was saved.
    QString version;
};

/// A site that an operation reads, besides the one that it changes.
struct OtherSite {
    QString name;
    /// Opens a read-only connection to the site.
    std::function<Task<std::shared_ptr<Site>>(const std::stop_token&)> connect;
    /// True if the plan will only be previewed, so that no extract need be downloaded.
    bool isOnlyShown = false;
};

/// For `OtherSite::connect`: wraps a site that is already open, without owning it. The site must outlive the planning.
Task<std::shared_ptr<Site>> lend(Site* site);

/// The values of an operation's parameters, by name.
class Inputs {
public:
    /// An item that is given twice counts once.
    Inputs& setItems(const QString& name, const QList<ChosenItem>& items);
    Inputs& setItems(const QString& name, const QList<Record>& items);
    Inputs& setTexts(const QString& name, const QStringList& texts);
    Inputs& setFlag(const QString& name, bool on) { return on ? setTexts(name, {}) : *this; }
    // Setters that take a handle, and so check the type of the value.
    Inputs& set(const Input<Record>& input, const Record& item) {
        return setItems(input, item.isNull() ? QList<Record>() : QList<Record>{item});
    }
    Inputs& set(const Input<Record>& input, const QList<ChosenItem>& picked) { return setItems(input, picked); }
    Inputs& set(const Input<QList<Record>>& input, const QList<Record>& items) { return setItems(input, items); }
    Inputs& set(const Input<QString>& input, const QString& text) { return setTexts(input, {text}); }
    Inputs& set(const Input<QStringList>& input, const QStringList& texts) { return setTexts(input, texts); }
    Inputs& set(const Input<bool>& input, bool on) { return setFlag(input, on); }
    Inputs& setOtherSite(OtherSite site);

    const OtherSite& otherSite() const { return m_otherSite; }
    QStringList names() const { return m_items.keys() + m_texts.keys(); }
    bool has(const QString& name) const { return m_items.contains(name) || m_texts.contains(name); }
    QList<ChosenItem> chosen(const QString& name) const { return m_items.value(name); }
    QList<Record> items(const QString& name) const;
    QStringList texts(const QString& name) const { return m_texts.value(name); }

    /// Null if it was not given.
    Record operator[](const Input<Record>& input) const { return items(input.name).value(0); }
    QList<Record> operator[](const Input<QList<Record>>& input) const { return items(input.name); }
    QString operator[](const Input<QString>& input) const { return texts(input.name).value(0); }
    QStringList operator[](const Input<QStringList>& input) const { return texts(input.name); }
    bool operator[](const Input<bool>& input) const { return has(input.name); }
    /// Distinguishes a text that was left out (no value) from one that was cleared (an empty text).
    std::optional<QString> given(const Input<QString>& input) const;

private:
    QHash<QString, QList<ChosenItem>> m_items;
    QHash<QString, QStringList> m_texts;
    OtherSite m_otherSite;
};

/// The name under which `Inputs` holds an operation's one secret.
inline const QString secretInput = "secret";

/// The parameters of an operation or of a question.
struct Declaration {
    QList<Parameter> parameters;

    // Each of these adds a parameter, and returns the handle that reads its value.
    Input<Record> item(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Item)}; }
    Input<QList<Record>> items(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Items)}; }
    Input<QString> text(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Text)}; }
    Input<QStringList> texts(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Texts)}; }
    Input<QString> choice(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Choice)}; }
    Input<bool> flag(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Flag)}; }
    Input<QString> file(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::File)}; }
    /// A date, an ISO time or an age; see `timeFrom`.
    Input<QString> time(Parameter parameter) { return {add(std::move(parameter), Parameter::Type::Time)}; }
    Input<QString> secret(Parameter parameter);
    /// These add the positional argument ID, for the items that the command acts on.
    Input<QList<Record>> subjects(const Kinds& kinds);
    Input<Record> subject(const Kinds& kinds);
    /// The command line that would run `command` with these inputs.
    CommandLine commandLine(const QString& command, const Inputs& inputs) const;
    /// Throws Fault::Internal for an input that is not a declared parameter, which would otherwise be silently ignored.
    void requireDeclared(const Inputs& inputs) const;

private:
    QString add(Parameter parameter, Parameter::Type type);
};

} // namespace tw
