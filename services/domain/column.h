#pragma once

#include "services/domain/field.h"
#include "services/domain/kind.h"

#include <algorithm>

namespace tw {

/// Held in a QVariant as QString, qint64, double, bool, QString (see isoTime) and QStringList; null means unknown.
enum class Type { Text, Integer, Decimal, Boolean, Time, List };

/// How the window shows a value, where its type does not say enough.
enum class Look {
    Plain,
    Kind,      ///< The name of a kind of item.
    Role,      ///< A site role.
    Word,      ///< An identifier such as "refresh_extracts", shown as words.
    State,     ///< A status word, shown in a colour.
    Certainty, ///< How certainly a change would break the row's item.
    Failures,  ///< A count of failures, highlighted unless it is 0.
    Date,      ///< A time that is shown as a calendar date.
    Bytes,
    Difference, ///< A number with its sign.
    Money,
    Verdict,       ///< The cell holds an access Verdict, and shows a mark.
    Lock,          ///< A project's setting for the permissions of its content.
    ChangedField,  ///< The key of a column of the row's kind.
    ChangedValue,  ///< A value of the column that the row's `field` names.
    ChangeSummary, ///< A row of the history in one line.
    Capabilities,  ///< Tableau's identifiers of capabilities.
    JobName,       ///< The name of a job's item or, until that is known, the job's type.
    Place,         ///< The path of a project, which is missing in a personal space.
};

/// One column of a stream or of a report.
struct Column {
    QString key;
    QString label;
    Type type = Type::Text;
    Look look = Look::Plain;
    /// Where to find the value in a REST reply: child elements and then an attribute, as in "owner/id". The first path
    /// that is present is used.
    QList<QStringList> sources;
    /// For a column that is computed when read: an SQL expression over the row `t`.
    QString sql;
    /// For a name that is a link: the column holding the id of the item.
    QString linkColumn;
    /// The kinds that the linked item may have. Set for a name that is a link and for a column of ids.
    Kinds linkKinds;
    /// For a column whose values have their own order, such as severities: every possible value, lowest first.
    QStringList ranks;
    /// The key of the column whose state gives this column its colour. If that column is a flag, only an unknown value
    /// gives a colour.
    QString toneColumn;
    bool shown = false;    ///< Tables show it by default.
    bool internal = false; ///< An id or the like, which the window does not show.
    bool searched = false;
    bool sticky = false;     ///< Some replies omit this column; the cached value is then kept.
    bool quiet = false;      ///< Changes too often to be recorded in the history of site changes.
    bool originOnly = false; ///< A URL whose path may be a secret, so only its origin is stored.
    bool isSubject = false;  ///< In a report: holds the ids of the items that the row is about.
    bool identifies = false; ///< In a report: identifies the row, so that it can be found after a reload.

    bool isStored() const { return sql.isEmpty(); }
    bool isNumber() const { return type == Type::Integer || type == Type::Decimal; }
    QString expression() const { return isStored() ? "t.\"" + key + '"' : '(' + sql + ')'; }
};

/// The key of a column: a constant of field.h, which must then be of the column's type, or a literal.
template <typename T>
struct Key : QString {
    Key(Field<T> field) : QString(field.key) {}
    Key(const char* key) : QString(key) {}
    explicit Key(const QString& key) : QString(key) {}
};

/// A list of columns, with chainable functions that declare them. Modifiers apply to the column added last.
class Columns : public QList<Column> {
public:
    /// Hides QList's own alias of the same name.
    using Type = tw::Type;

    Columns() = default;
    /// Plain columns, for rows that are only printed or saved.
    Columns(const QStringList& keys);
    Columns(std::initializer_list<QString> keys) : Columns(QStringList(keys)) {}

    // `source` is a path in the REST reply, such as "child/attribute", with "|" between alternatives. "child/*" gives
    // the name of the element inside `child`. With no source, the column is filled by other code.
    Columns& text(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& number(const Key<qint64>& key, const QString& label, const QString& source = {});
    Columns& decimal(const Key<double>& key, const QString& label);
    Columns& flag(const Key<bool>& key, const QString& label, const QString& source = {});
    Columns& time(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& texts(const Key<QStringList>& key, const QString& label, const QString& source = {});
    Columns& computed(const QString& key, const QString& label, const QString& sql, Type type = Type::Text);
    /// An id that the window does not show.
    Columns& hidden(const Key<QString>& key, const QString& source = {});

    // Columns that many streams share.
    /// Adds `prefix`_id, read from the reply, and `prefix`_name, a link to that item.
    Columns& reference(const QString& prefix, const QString& label, const QString& source, const Kinds& kinds);
    Columns& idAndName();
    Columns& description();
    Columns& owner();
    Columns& createdAndUpdated();

    // Columns that many reports share.
    /// Adds the `kind` and `id` of the item that the row is about.
    Columns& item();
    /// Adds the id of the item that the row is about, in a report whose rows are all of one kind.
    Columns& itemOf(const Key<QString>& key, Kind kind);
    Columns& name();
    Columns& siteRole();
    Columns& state(const Key<QString>& key, const QString& label) { return text(key, label).as(Look::State); }
    /// Adds copies of these columns from the stream of `kind`.
    Columns& like(Kind kind, const QStringList& keys);

    Columns& as(Look look);
    Columns& links(const QString& idColumn, const Kinds& kinds);
    Columns& ranked(const QStringList& words);
    Columns& tonedBy(const QString& key);
    Columns& shown() { return mark(&Column::shown); }
    Columns& internal() { return mark(&Column::internal); }
    Columns& searched() { return mark(&Column::searched); }
    Columns& sticky() { return mark(&Column::sticky); }
    Columns& quiet() { return mark(&Column::quiet); }
    Columns& originOnly() { return mark(&Column::originOnly); }
    Columns& subject() { return mark(&Column::isSubject); }
    Columns& identifies() { return mark(&Column::identifies); }

    /// -1 if there is no such column.
    template <typename Text>
    qsizetype indexOf(const Text& key) const {
        const auto found = std::ranges::find_if(*this, [&key](const Column& column) { return column.key == key; });
        return found == end() ? -1 : found - begin();
    }
    /// Null if there is no such column.
    const Column* find(const QString& key) const;
    QStringList keys() const;
    QStringList shownKeys() const;

private:
    Columns& add(const QString& key, const QString& label, Type type, const QString& source);
    Columns& mark(bool Column::* property);
};

} // namespace tw
