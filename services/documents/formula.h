#pragma once

// Tableau's calculation language, as far as showing and comparing formulas needs it.

#include <QList>
#include <QString>

namespace tw {

struct FormulaToken {
    enum class Kind { Other, Space, Comment, Text, Number, Field, Keyword, Function };
    Kind kind;
    QString text;
};

/// Their texts, joined, are the formula.
QList<FormulaToken> tokensOf(const QString& formula);

/// The same for two formulas that differ only in spacing, comments, kind of quotes, and letter case outside strings.
QString gistOf(const QString& formula);

/// Escaped and coloured, for a light or a dark background.
QString formulaHtml(const QString& formula, bool dark);

} // namespace tw
