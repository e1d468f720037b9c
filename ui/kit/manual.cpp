#include "ui/kit/manual.h"

#include "services/core/text.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/dialog.h"
#include "ui/kit/theme.h"

#include <QDesktopServices>
#include <QImage>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace tw {
namespace {

const char* const pageProperty = "manualPage";
const QString manualFolder = ":/manual/";

/// The link anchor that Markdown derives from a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\s-])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualView : public QTextBrowser {
public:
    void showPage(const QUrl& page) {
        QTextDocument* text = document();
        text->setMarkdown(resourceText(manualFolder + page.path()));
        // In a table, Markdown escapes a | in code too, and Qt leaves that backslash in.
        for (QTextCursor found = text->find("\\|"); !found.isNull(); found = text->find("\\|", found)) {
            found.insertText("|");
        }
        text->setDocumentMargin(18);
        for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
            dress(block);
        }
        for (QTextFrame* frame : text->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                dress(*table);
            }
        }
        moveCursor(QTextCursor::Start);
        scrollToAnchor(page.fragment());
    }

    /// Marks every place that holds the text, and scrolls to the next one.
    void findNext(const QString& wanted) {
        QList<ExtraSelection> marks;
        QTextCharFormat marked;
        marked.setBackground(themeColour("warningTint"));
        for (QTextCursor found = document()->find(wanted); !found.isNull(); found = document()->find(wanted, found)) {
            marks.append({found, marked});
        }
        setExtraSelections(marks);
        if (!marks.isEmpty() && !find(wanted)) {
            setTextCursor(marks.first().cursor);
        }
    }

    QVariant loadResource(int /*type*/, const QUrl& name) override {
        const int width = int(pictureWidth * devicePixelRatio());
        QImage picture = QImage(manualFolder + name.path()).scaledToWidth(width, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

private:
    static constexpr int pictureWidth = 660;

    static void dress(const QTextBlock& block) {
        QTextCursor cursor(block);
        if (block.blockFormat().headingLevel() == 0) {
            return;
        }
        QTextBlockFormat spacing;
        spacing.setTopMargin(14);
        spacing.setBottomMargin(6);
        cursor.mergeBlockFormat(spacing);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }

    static void dress(QTextTable& table) {
        QTextTableFormat format = table.format();
        format.setBorder(1);
        format.setBorderCollapse(true);
        format.setBorderBrush(themeColour("line"));
        format.setCellPadding(5);
        format.setTopMargin(6);
        format.setBottomMargin(8);
        table.setFormat(format);
    }
};

class ManualDialog : public Dialog {
public:
    explicit ManualDialog(QWidget* parent)
        : Dialog(Tr::tr("Manual"), Tr::tr("Close"), parent), m_pages(new QListWidget), m_view(new ManualView),
          m_search(lineEdit("manualSearch", Tr::tr("Search the manual"))) {
        setObjectName("manual");
        hideCancel();
        m_pages->setObjectName("manualPages");
        m_pages->setAccessibleName(Tr::tr("Pages"));
        m_pages->setFixedWidth(250);
        m_pages->setWordWrap(true);
        m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        listPages();
        m_view->setObjectName("manualText");
        m_view->setAccessibleName(Tr::tr("Manual"));
        m_view->setOpenLinks(false);
        m_search->setAccessibleName(Tr::tr("Search the manual"));
        m_search->setClearButtonEnabled(true);
        m_search->setFixedWidth(m_pages->width());
        QVBoxLayout* side = column(nullptr, {m_search, m_pages});
        side->setSpacing(6);
        QHBoxLayout* both = row({panel(side), m_view});
        both->setStretch(1, 1);
        body().addLayout(both);
        m_search->setFocus();
        connect(m_search, &QLineEdit::textChanged, this, &ManualDialog::search);
        leadToRows(m_search, [this] { m_view->findNext(m_search->text().trimmed()); });
        connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
            m_view->showPage(item->data(IdRole).toString());
            m_view->findNext(m_search->text().trimmed());
        });
        connect(m_view, &QTextBrowser::anchorClicked, this, &ManualDialog::follow);
    }

    void follow(QUrl link) {
        if (!link.isRelative()) {
            QDesktopServices::openUrl(link);
            return;
        }
        if (link.path().isEmpty()) {
            link.setPath(m_pages->currentItem()->data(IdRole).toString());
        }
        for (int row = 0; row < m_pages->count(); ++row) {
            if (m_pages->item(row)->data(IdRole) == link.path()) {
                const QSignalBlocker quiet(m_pages);
                m_pages->setCurrentRow(row);
                m_view->showPage(link);
            }
        }
    }

private:
    /// The page of contents has a heading for each task, and under it a link to each page.
    void listPages() {
        static const QRegularExpression entry(R"(^## (.+)$|^- \[([^\]]+)\]\(([^)]+)\))",
                                              QRegularExpression::MultilineOption);
        QFont bold = font();
        bold.setWeight(QFont::DemiBold);
        for (const QRegularExpressionMatch& match : entry.globalMatch(resourceText(manualFolder + "contents.md"))) {
            auto* item = new QListWidgetItem(
                match.captured(1).isEmpty() ? "    " + match.captured(2) : match.captured(1), m_pages);
            item->setData(IdRole, match.captured(3));
            if (match.captured(3).isEmpty()) {
                item->setFlags(Qt::NoItemFlags);
                item->setFont(bold);
                item->setForeground(themeColour("muted"));
            }
        }
    }

    /// Lists only the pages that hold the text, and shows the one that holds it most often.
    void search() {
        const QString wanted = m_search->text().trimmed();
        QListWidgetItem* best = nullptr;
        qsizetype most = 0;
        for (int row = 0; row < m_pages->count(); ++row) {
            QListWidgetItem* item = m_pages->item(row);
            const QString file = item->data(IdRole).toString();
            const qsizetype hits =
                file.isEmpty() || wanted.isEmpty()
                    ? 0
                    : resourceText(manualFolder + file).simplified().count(wanted, Qt::CaseInsensitive);
            item->setHidden(hits == 0 && !wanted.isEmpty());
            best = hits > most ? item : best;
            most = std::max(most, hits);
        }
        news().say(Tone::Plain, best == nullptr && !wanted.isEmpty()
                                    ? Tr::tr("No page of the manual holds %1.").arg(inQuotes(wanted))
                                    : QString());
        if (best != nullptr) {
            m_pages->setCurrentItem(best);
        }
        m_view->moveCursor(QTextCursor::Start);
        m_view->findNext(wanted);
    }

    QListWidget* m_pages;
    ManualView* m_view;
    QLineEdit* m_search;
};

} // namespace

void setManualPage(QWidget* widget, const QString& page) {
    widget->setProperty(pageProperty, page);
}

void showManualFor(QWidget* widget) {
    if (widget->objectName() == "manual") {
        return;
    }
    // Start from the open tab, which may have a manual page of its own.
    const QWidget* explained = widget;
    while (explained->focusProxy() != nullptr) {
        explained = explained->focusProxy();
    }
    while (explained != nullptr && !explained->property(pageProperty).isValid()) {
        explained = explained->parentWidget();
    }
    auto* dialog = new ManualDialog(widget->window());
    dialog->enlarge({1000, 760});
    dialog->openToAccept([] {});
    dialog->follow(explained != nullptr ? explained->property(pageProperty).toString() : "window.md");
}

} // namespace tw
