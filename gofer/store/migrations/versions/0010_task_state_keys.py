"""Index keys for the open tasks of each list, and for the completed tasks that a listing leaves out."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute(
        """
        INSERT INTO task_words ("user", word, task)
        SELECT w."user", '!' || w.word, w.task
        FROM task_words w JOIN tasks t ON t."user" = w."user" AND t.id = w.task
        WHERE w.word >= '#' AND w.word < '$' AND t.status = 'pending' AND t.deleted_at IS NULL
        """
    )
    op.execute(
        """
        INSERT INTO task_words ("user", word, task)
        SELECT "user", '~', id FROM tasks
        WHERE status = 'completed' AND deleted_at IS NULL AND (
            kind IS NOT NULL
            OR (CAST(tags AS TEXT) != '[]' AND due_date IS NULL AND parent_id IS NULL AND priority = 'medium')
        )
        """
    )
