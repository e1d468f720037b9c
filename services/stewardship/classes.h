#pragma once

#include <QMap>
#include <QRegularExpression>
#include <QStringList>

namespace tw {

/// The patterns that name the columns of each class of sensitive data, by the name of the class.
using SensitiveClasses = QMap<QString, QStringList>;

/// A pattern that stands for the usual names of personal data, as whole words of a column's name.
inline const QString personalNamesPattern = "@personal";

/// The classes of a policy that names none.
inline SensitiveClasses usualSensitiveClasses() {
    return {{"personal", {personalNamesPattern}}};
}

/// The parts of a column's full name. A part is empty if the database has no such level, or Tableau hides it.
struct ColumnName {
    QString database;
    QString schema;
    QString table;
    QString column;

    /// The parts that it has, joined with dots.
    QString dotted() const;
};

/// Tells which columns one pattern names. See docs/stewardship.md for the syntax.
class ColumnPattern {
public:
    /// Throws Fault::BadInput for a pattern that could match no column.
    explicit ColumnPattern(const QString& text);

    bool isException() const { return m_isException; }
    bool matches(const ColumnName& name) const;

private:
    bool matchesFromTheRight(const QStringList& parts) const;

    bool m_isException = false;
    bool m_isPersonalNames = false;
    QList<QRegularExpression> m_parts;
    /// The pattern as one part, for a column whose own name has dots.
    QRegularExpression m_whole;
};

/// The patterns of one class.
class ClassMatcher {
public:
    explicit ClassMatcher(const QStringList& patterns);

    /// Whether a pattern names the column, and no exception does.
    bool matches(const ColumnName& name) const;

private:
    QList<ColumnPattern> m_including;
    QList<ColumnPattern> m_excepting;
};

} // namespace tw
