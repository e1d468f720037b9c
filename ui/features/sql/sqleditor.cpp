#include "ui/features/sql/sqleditor.h"

#include "ui/features/sql/sqlviews.h"
#include "ui/kit/theme.h"

#include <QAbstractItemView>
#include <QFontDatabase>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace tw {
namespace {

class SqlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression token(
            R"((--.*|/\*.*?\*/)|('[^']*'?)|\b(\d+(?:\.\d+)?)\b|\b(ALL|AND|AS|ASC|BETWEEN|BY|CASE|CAST|CROSS|DESC|DISTINCT|)"
            R"(ELSE|END|EXCEPT|EXISTS|FROM|GLOB|GROUP|HAVING|IN|INNER|INTERSECT|IS|JOIN|LEFT|LIKE|LIMIT|NOT|NULL|OFFSET|ON|OR|)"
            R"(ORDER|OVER|PARTITION|RECURSIVE|SELECT|THEN|UNION|USING|WHEN|WHERE|WITH)\b|\b(\w+)(?=\()|"[^"]*")",
            QRegularExpression::CaseInsensitiveOption);
        // By the group that matched: a comment, a text, a number, a keyword, a function.
        static const QStringList colours{"text", "muted", "good", "warning", "violet", "link"};
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            setFormat(int(match.capturedStart()), int(match.capturedLength()),
                      themeColour(colours[match.lastCapturedIndex()]));
        }
    }
};

} // namespace

SqlEditor::SqlEditor() {
    setObjectName("sql");
    setAccessibleName(tr("SQL query"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabChangesFocus(true);
    new SqlHighlighter(document());
    m_completer.setWidget(this);
    m_completer.setCaseSensitivity(Qt::CaseInsensitive);
    connect(&m_completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& name) {
        QTextCursor cursor = textCursor();
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, int(typedName().size()));
        cursor.insertText(name);
    });
}

void SqlEditor::keyPressEvent(QKeyEvent* event) {
    // While its list is open, the completer takes the keys that this leaves.
    static const QList<int> ofTheList{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape};
    if (m_completer.popup()->isVisible() && ofTheList.contains(event->key())) {
        event->ignore();
        return;
    }
    const bool asksForNames = event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ControlModifier);
    if (!asksForNames) {
        QPlainTextEdit::keyPressEvent(event);
    }
    if (asksForNames || !event->text().isEmpty()) {
        offerNames(asksForNames);
    }
}

void SqlEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (auto* highlighter = document()->findChild<QSyntaxHighlighter*>();
        highlighter != nullptr && event->type() == QEvent::StyleChange) {
        highlighter->rehighlight();
    }
}

QString SqlEditor::typedName() const {
    static const QRegularExpression lastWord(R"(\w*\z)");
    return lastWord.match(textCursor().block().text().left(textCursor().positionInBlock())).captured();
}

void SqlEditor::offerNames(bool wasAskedFor) {
    // The columns are those of the views that the query names, or of all while it names none.
    static const QRegularExpression betweenWords(R"(\W+)");
    const QStringList words = toPlainText().toLower().split(betweenWords);
    const bool namesAView =
        std::ranges::any_of(sqlViews(), [&words](const SqlView& view) { return words.contains(view.name); });
    static const QRegularExpression afterFrom(R"(\b(from|join)\s+\w*\z)", QRegularExpression::CaseInsensitiveOption);
    const bool wantsAView = toPlainText().left(textCursor().position()).contains(afterFrom);
    QStringList names;
    for (const SqlView& view : sqlViews()) {
        names << view.name;
        if (wantsAView) {
            continue;
        }
        for (const auto& [column, meaning] :
             !namesAView || words.contains(view.name) ? view.columns : decltype(view.columns)()) {
            names << column;
        }
    }
    // The shortest first, so that workbooks comes before workbook_views.
    std::ranges::sort(names, {}, [](const QString& name) { return std::pair(name.size(), name); });
    names.removeDuplicates();
    const QString typed = typedName();
    m_names.setStringList(names);
    m_completer.setCompletionPrefix(typed);
    // After a whole name or a short keyword, Enter must begin a new line.
    if (!wasAskedFor && (typed.size() < 3 || names.contains(typed) || typed == typed.toUpper())) {
        m_completer.popup()->hide();
        return;
    }
    QRect place = cursorRect();
    place.setWidth(260);
    m_completer.complete(place);
    m_completer.popup()->setCurrentIndex(m_completer.completionModel()->index(0, 0));
}

} // namespace tw
