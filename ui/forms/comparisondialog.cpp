#include "ui/forms/comparisondialog.h"

#include "services/core/text.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/kit/tableview.h"

namespace tw {

ComparisonDialog::ComparisonDialog(OpenSite& site, const QString& title, QWidget* parent)
    : Dialog(title, tr("Undo the plan…"), parent), m_site(site), m_progress(new QProgressBar), m_summary(new Banner),
      m_views(new TableView(tr("Views"), TableModel::Style::Readable)), m_detail(wrappedLabel()),
      m_cells(new TableView(tr("Cells that differ"), TableModel::Style::Readable)),
      m_evidence(addButton("evidence", tr("Save as evidence…"))) {
    setManualPage(this, "view-data.md#prove-that-the-numbers-did-not-change");
    m_views->setObjectName("verdicts");
    m_views->setSelectionMode(QAbstractItemView::SingleSelection);
    m_cells->setObjectName("cells");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setRange(0, 0);
    for (QWidget* each : QList<QWidget*>{m_summary, m_progress, m_views, m_detail, m_cells}) {
        body().addWidget(each, each == m_views || each == m_cells ? 1 : 0);
        each->hide();
    }
    mainButton().hide();
    m_evidence->hide();
    connect(m_views, &TableView::chosen, this, &ComparisonDialog::showCells);
    onClick(m_evidence, [this] { saveEvidence(); });
}

void ComparisonDialog::compare(const CompareWish& wish) {
    m_progress->show();
    const auto waiting = connect(&m_site.progress(), &Progress::changed, this,
                                 [this](const QString& text) { m_summary->say(Tone::Plain, text); });
    const OnProgress onProgress = [self = QPointer(this)](qint64 done, qint64 total) {
        if (self) {
            self->m_summary->say(Tone::Plain, tr("Compared %L1 of %L2 views.").arg(done).arg(total));
            self->m_progress->setRange(0, int(total));
            self->m_progress->setValue(int(done));
        }
    };
    m_site.launcher().start(
        this,
        [site = &m_site, wish, onProgress](const std::stop_token& stop) {
            return compareBaseline(site, wish, onProgress, stop);
        },
        [this, waiting](const BaselineComparison& comparison) {
            disconnect(waiting);
            present(comparison);
        },
        [this, waiting](const Error& error) {
            disconnect(waiting);
            m_progress->hide();
            m_summary->say(Tone::Bad, error.message());
        });
}

void ComparisonDialog::present(const BaselineComparison& comparison) {
    m_comparison = comparison;
    std::ranges::stable_sort(m_comparison.views, {}, [](const ViewVerdict& view) {
        return std::pair(!view.hasChanged(), view.kind == ViewVerdict::Kind::Same);
    });
    const Report report = m_comparison.report();
    const Tone tone =
        comparison.changedViews().isEmpty() ? (comparison.hasUnproven() ? Tone::Warning : Tone::Good) : Tone::Bad;
    m_summary->say(tone, joinSentences({report.summary, report.caveat}));
    m_progress->hide();
    for (QWidget* each : QList<QWidget*>{m_views, m_detail, m_cells, m_evidence}) {
        each->show();
    }
    cancelButton().setText(tr("Close"));
    enlarge({1100, 760});
    m_views->setTable(report.table, report.brief);
    m_views->selectRow(0);
}

void ComparisonDialog::offerUndo(const std::function<void()>& undo) {
    mainButton().show();
    onClick(&mainButton(), [this, undo] {
        accept();
        undo();
    });
}

void ComparisonDialog::showCells() {
    const QString id = m_views->selectedCell("id").toString();
    BaselineComparison one = m_comparison;
    one.views.removeIf([&id](const ViewVerdict& view) { return view.id != id; });
    m_detail->setText(forTheWindow(one.views.value(0).detail));
    m_cells->setEmptyText(tr("There are no cells to show for this view."));
    m_cells->setTable(one.cellsReport().table, {"sheet", "key", "column", "before", "after"});
}

void ComparisonDialog::saveEvidence() {
    askWhereToSave(this, tr("Comparison"), {tr("Web page (*.html)")}, [this](const QString& path) {
        m_site.read(
            this, [comparison = m_comparison, path](Database&) { comparison.writeEvidence(path); },
            [this, path] { news().say(Tone::Good, tr("Saved %1.").arg(QDir::toNativeSeparators(path))); },
            [this](const Error& error) { news().say(Tone::Bad, error.message()); });
    });
}

} // namespace tw
