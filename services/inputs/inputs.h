#pragma once

#include "services/cache/query.h"
#include "services/core/async.h"
#include "services/core/commandline.h"

namespace tw {

class Site;

/// One thing that an operation or a question is given, as both the command line and the form ask for it.
struct Parameter {
    enum class Type { Item, Items, Text, Texts, Choice, Flag, File, Secret, Time };

    /// "--long" for an option; anything else is a positional. A secret has none, since it is never on a command line.
    QString name;
    /// In the command line's help.
    QString help;
    /// In the form. Without one, the form does not ask. With %1, it only offers the selected items.
    QString label;
    /// The object name of the form's field.
    QString fieldName;
    /// In the form's empty field.
    QString hint;
    /// In the command line's help, after an option. As in any usage line, "ID..." takes several after one option.
    QString valueName;
    /// An option is optional and a positional required, unless this says otherwise.
    std::optional<bool> required;
    /// Of items. If there are several, the command line takes the kind first.
    Kinds kinds;
    /// For something in lineage that must be of one kind, such as "datasource".
    QString lineageKind;
    /// The LUID of an item that the cache lacks is taken on trust.
    bool acceptsAnyLuid = false;
    QList<Choice> choices;
    /// What the form starts with: this text, or this column of the one item that is selected.
    QString initial;
    QString initialColumn;
    /// For a text that can be made empty: the flag that does so, since an empty argument is refused.
    QString clearFlag;
    /// Of a file, for the chooser: "CSV (*.csv)".
    QString fileFilter;
    /// Such as "-o".
    QString shortName;
    Type type = Type::Text;

    bool isOption() const { return name.startsWith('-') || type == Type::Secret; }
    bool isRequired() const { return required.value_or(!isOption()); }
    bool isAboutItems() const { return type == Type::Item || type == Type::Items; }
};

/// Reads one parameter from `Inputs`, with its type.
template <typename T>
struct Input {
    QString name;

    /// So that a handle can name its own parameter.
    operator QString() const { return name; }
};

/// An item, and the name or path by which the person chose it. That is empty if they chose it by id, or in a table.
struct ChosenItem {
    Record item;
    QString typed;
    /// If it comes from a list that was saved earlier: its `versionOf` then.
    QString version;
};

/// A site that an operation reads, besides the one that it changes.
struct OtherSite {
    QString name;
    /// Gives a connection that cannot write.
    std::function<Task<std::shared_ptr<Site>>(const std::stop_token&)> connect;
    /// The plan will only be shown, so no extract is downloaded.
    bool isOnlyShown = false;
};

/// For `OtherSite::connect`, where the site is open already and outlives the planning.
Task<std::shared_ptr<Site>> lend(Site* site);

/// The values of an operation's parameters, by name.
class Inputs {
public:
    /// An item that is given twice counts once.
    Inputs& setItems(const QString& name, const QList<ChosenItem>& items);
    Inputs& setItems(const QString& name, const QList<Record>& items);
    Inputs& setTexts(const QString& name, const QStringList& texts);
    Inputs& setFlag(const QString& name, bool on) { return on ? setTexts(name, {}) : *this; }
    // The same by a handle, whose type the value must have.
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
    /// Tells a text that was left out from one that was cleared.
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

    // Each adds a parameter, and returns what reads it.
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
    /// The positional ID, for the items that it acts on.
    Input<QList<Record>> subjects(const Kinds& kinds);
    Input<Record> subject(const Kinds& kinds);
    /// The call of that command with these inputs.
    CommandLine commandLine(const QString& command, const Inputs& inputs) const;
    /// Throws Fault::Internal for an input that is none of them, which would otherwise be ignored in silence.
    void requireDeclared(const Inputs& inputs) const;

private:
    QString add(Parameter parameter, Parameter::Type type);
};

} // namespace tw
