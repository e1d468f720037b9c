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
    State,     ///< A word that says how something went, in a colour.
    Certainty, ///< A state in lineage, where being used is bad news for a change.
    Failures,  ///< A count that is bad unless it is 0.
    Date,      ///< A time that is a day of the calendar.
    Bytes,
    Difference, ///< A number with its sign.
    Money,
    Verdict,      ///< The cell holds an access Verdict, and shows a mark.
    Lock,         ///< A project's setting for the permissions of its content.
    ChangedField, ///< The key of a column of the row's kind.
    Place,        ///< The path of a project, which is missing in a personal space.
};

/// One column of a stream or of a report.
struct Column {
    QString key;
    QString label;
    Type type = Type::Text;
    Look look = Look::Plain;
    /// Where a reply holds it: child elements and then an attribute, as in "owner/id". The first that is there wins.
    QList<QStringList> sources;
    /// For a column that is computed when read: an SQL expression over the row `t`.
    QString sql;
    /// For a name that is a link: the column holding the id of the item.
    QString linkColumn;
    /// The kinds that the item may be of, for such a name and for a column of ids.
    Kinds linkKinds;
    /// For words that have an order of their own, from the lowest: all that it can hold.
    QStringList ranks;
    /// The column whose state colours this one. If that is a flag, only an unknown value does.
    QString toneColumn;
    bool shown = false;    ///< Tables show it by default.
    bool internal = false; ///< An id or the like, which the window does not show.
    bool searched = false;
    bool sticky = false;     ///< Some replies leave it out; the cached value then stays.
    bool quiet = false;      ///< It changes all the time, so the history ignores it.
    bool originOnly = false; ///< An address whose path may be a secret, and is never kept.
    bool isSubject = false;  ///< In a report: it holds the id, or the ids, of the items that the row stands for.
    bool identifies = false; ///< In a report: it tells the row from the others after a reload.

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

/// A list of columns, and the way to declare one. The modifiers apply to the column added last.
class Columns : public QList<Column> {
public:
    /// In place of the alias that QList has under this name.
    using Type = tw::Type;

    Columns() = default;
    /// Plain columns, for rows that are only printed or saved.
    Columns(const QStringList& keys);
    Columns(std::initializer_list<QString> keys) : Columns(QStringList(keys)) {}

    // A source reads "child/attribute", with "|" between alternatives; "child/*" is the name of its child. None means
    // that the column is filled by other means.
    Columns& text(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& number(const Key<qint64>& key, const QString& label, const QString& source = {});
    Columns& decimal(const Key<double>& key, const QString& label);
    Columns& flag(const Key<bool>& key, const QString& label, const QString& source = {});
    Columns& time(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& texts(const Key<QStringList>& key, const QString& label, const QString& source = {});
    Columns& computed(const QString& key, const QString& label, const QString& sql, Type type = Type::Text);
    /// An id that the window does not show.
    Columns& hidden(const Key<QString>& key, const QString& source = {});

    // What many streams have.
    /// `prefix`_id as in the reply, and `prefix`_name as a link to that item.
    Columns& reference(const QString& prefix, const QString& label, const QString& source, const Kinds& kinds);
    Columns& idAndName();
    Columns& description();
    Columns& owner();
    Columns& createdAndUpdated();

    // What many reports have.
    /// `kind` and `id`, of the item that the row stands for.
    Columns& item();
    /// The id of the item that the row stands for, in a report whose rows are all of one kind.
    Columns& itemOf(const Key<QString>& key, Kind kind);
    Columns& name();
    Columns& siteRole();
    Columns& state(const Key<QString>& key, const QString& label) { return text(key, label).as(Look::State); }
    /// These columns as a stream declares them.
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
