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

/// Splits a formula into tokens whose texts, joined, give the formula back.
QList<FormulaToken> tokensOf(const QString& formula);

/// A hash that is equal for two formulas that differ only in spacing, comments, kind of quotes, and letter case outside
/// strings.
QString gistOf(const QString& formula);

/// The formula as escaped HTML, coloured for a light or a dark background.
QString formulaHtml(const QString& formula, bool dark);

} // namespace tw
