#pragma once

#include "ui/frame/shell.h"

#include <QCache>
#include <QTextBrowser>

namespace tw {

/// A record's thumbnail and every field that it has, with other items as links.
class FactSheet : public QTextBrowser {
    Q_OBJECT
public:
    explicit FactSheet(Shell& shell, QWidget* parent = nullptr);
    void setRecord(const Record& record);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QString valueHtml(const Column& column) const;
    QString thumbnailHtml();
    void render();
    void fetchThumbnail();
    QString thumbnailKey() const { return m_record.id() + m_record[field::updatedAt]; }

    Shell& m_shell;
    Record m_record;
    QString m_html;
    QTimer m_settled;
    std::stop_source m_fetching;
    QCache<QString, QImage> m_thumbnails{40};
};

} // namespace tw
